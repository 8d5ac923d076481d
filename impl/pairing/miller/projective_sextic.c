/* y^2 = x^3 + b in homogeneous coordinates, (X / Z, Y / Z).
 *
 * @only
 * twists: 6
 */
#include "pairing/duo.h"
#include "pairing/miller/projective.h"

/* Costello, Lange and Naehrig, Section 5. With B = Y^2, E = 3 b Z^2 and H = 2 Y Z:
 *   2T = (2 X Y (B - 3E), (B + 3E)^2 - 12 E^2, 4 B H),   line = H yP - 3 X^2 xP + (B - E). */
void pb_projective_double(pb_line *line, pb_projective *t) {
    pb_fq b, e, u, v, *h = &line->y;
    pb_fq_sqr(&b, &t->y);
    pb_fq_sqr(&e, &t->z);
    pb_fq_add(h, &t->y, &t->z);
    pb_fq_sqr(h, h);
    pb_fq_sub(h, h, &b);
    pb_fq_sub(h, h, &e);
    pb_g2_mul_3b(&e, &e);
    pb_fq_sub(&line->c, &b, &e);

    pb_fq_sqr(&u, &t->x);
    pb_fq_add(&v, &t->x, &t->y);
    pb_fq_sqr(&v, &v);
    pb_fq_sub(&v, &v, &u);
    pb_fq_sub(&v, &v, &b); /* 2 X Y */
    pb_fq_double(&line->x, &u);
    pb_fq_add(&line->x, &line->x, &u);

    pb_fq_double(&e, &e);
    pb_fq_sub(&u, &line->c, &e); /* B - 3E */
    pb_fq_mul(&t->x, &v, &u);

    pb_fq_wide y, four_e2;
    pb_fq_double(&b, &b);
    pb_fq_sub(&u, &b, &u); /* B + 3E */
    pb_fq_sqr_wide(&y, &u);
    pb_fq_sqr_wide(&four_e2, &e);
    pb_fq_wide_sub2(&y, &y, &four_e2, &four_e2);
    pb_fq_wide_sub(&y, &y, &four_e2);
    pb_fq_reduce(&t->y, &y);

    pb_fq_double(&b, &b);
    pb_fq_mul(&t->z, &b, h);
}

/* Aranha et al., Eurocrypt 2011, Section 4. The slope is rise / run. */
void pb_projective_add(pb_line *line, pb_projective *t, const pb_g2_affine *q) {
    pb_fq *run = &line->y, *rise = &line->x, cube, g, h;
    pb_fq_mul(rise, &q->y, &t->z);
    pb_fq_sub(rise, &t->y, rise);
    pb_fq_mul(run, &q->x, &t->z);
    pb_fq_sub(run, &t->x, run);
    pb_fq_determinant(&line->c, rise, &q->x, run, &q->y);

    pb_fq_sqr(&g, run);
    pb_fq_mul(&cube, &g, run);
    pb_fq_mul(&g, &g, &t->x);
    pb_fq_sqr(&h, rise);
    pb_fq_mul(&h, &h, &t->z);
    pb_fq_add(&h, &h, &cube);
    pb_fq_sub(&h, &h, &g);
    pb_fq_sub(&h, &h, &g);
    pb_fq_mul(&t->x, run, &h);
    pb_fq_sub(&g, &g, &h);
    pb_fq_determinant(&t->y, rise, &g, &cube, &t->y);
    pb_fq_mul(&t->z, &t->z, &cube);
}

/* Thirteen products. With s = w^3, f = A + B w^e + C w^(3-e) and the line is L + x w^e, where
 * A, B, C and L lie in fq[s]. Karatsuba's trick gives the coefficient of w^e. */
void pb_fk_mul_line(pb_fk *f, const pb_line *line) {
    enum { E = PB_LINE_X };
    const pb_fq *l0 = PB_TWIST_IS_M ? &line->c : &line->y;
    const pb_fq *l1 = PB_TWIST_IS_M ? &line->y : &line->c, *x = &line->x;
    pb_fq *a0 = PB_W(f, 0), *a1 = PB_W(f, 3), *b0 = PB_W(f, E), *b1 = PB_W(f, E + 3);
    pb_fq *c0 = PB_W(f, 3 - E), *c1 = PB_W(f, 6 - E), sum;
    pb_fq_wide al[2], bx[2], t[2];

    pb_duo_mul_wide(al, a0, a1, l0, l1);
    pb_fq_mul_wide(&bx[0], b0, x);
    pb_fq_mul_wide(&bx[1], b1, x);

    pb_fq_add(b0, b0, a0);
    pb_fq_add(b1, b1, a1);
    pb_fq_add(&sum, l0, x);
    pb_duo_mul_wide(t, b0, b1, &sum, l1);
    pb_fq_wide_sub2(&t[0], &t[0], &al[0], &bx[0]);
    pb_fq_wide_sub2(&t[1], &t[1], &al[1], &bx[1]);
    pb_fq_reduce(b0, &t[0]);
    pb_fq_reduce(b1, &t[1]);

    /* A L + s C x */
    pb_fq_mul_wide(&t[0], c0, x);
    pb_fq_mul_wide(&t[1], c1, x);
    pb_fq_wide_add_xi(&al[0], &al[0], &t[1]);
    pb_fq_wide_add(&al[1], &al[1], &t[0]);
    pb_fq_reduce(a0, &al[0]);
    pb_fq_reduce(a1, &al[1]);

    /* C L + B x, where w^(2e) brings a factor s to B x if e = 2 */
    pb_duo_mul_wide(t, c0, c1, l0, l1);
    if (E == 2)
        pb_fq_wide_add_xi(&t[0], &t[0], &bx[1]);
    else
        pb_fq_wide_add(&t[0], &t[0], &bx[0]);
    pb_fq_wide_add(&t[1], &t[1], &bx[E == 1]);
    pb_fq_reduce(c0, &t[0]);
    pb_fq_reduce(c1, &t[1]);
}
