/* y^2 = x^3 + a x in the coordinates (X / Z, Y / Z^2) of Costello, Lange and Naehrig, Section 4.
 *
 * @only
 * twists: 4
 */
#include "pairing/duo.h"
#include "pairing/miller/projective.h"

/* With A = X^2 and D = a Z^2:
 *   2T = ((A - D)^2, 2 Y (A - D)(2 (A + D)^2 - (A - D)^2), 4 Y^2),
 *   line = 2 Y Z yP - (3A + D) Z xP + X (A - D). */
void pb_projective_double(pb_line *line, pb_projective *t) {
    pb_fq a, b, c, sum, difference;
    pb_fq_sqr(&a, &t->x);
    pb_fq_sqr(&b, &t->y);
    pb_fq_sqr(&c, &t->z);
    pb_fq_add(&line->y, &t->y, &t->z);
    pb_fq_sqr(&line->y, &line->y);
    pb_fq_sub(&line->y, &line->y, &b);
    pb_fq_sub(&line->y, &line->y, &c);

    pb_g2_mul_a(&c, &c);
    pb_fq_add(&sum, &a, &c);
    pb_fq_sub(&difference, &a, &c);
    pb_fq_double(&a, &a);
    pb_fq_add(&a, &a, &sum);
    pb_fq_mul(&line->x, &a, &t->z);
    pb_fq_mul(&line->c, &t->x, &difference);

    pb_fq_sqr(&t->x, &difference);
    pb_fq_sqr(&sum, &sum);
    pb_fq_double(&sum, &sum);
    pb_fq_sub(&sum, &sum, &t->x);
    pb_fq_add(&c, &difference, &t->y);
    pb_fq_sqr(&c, &c);
    pb_fq_sub(&c, &c, &b);
    pb_fq_sub(&c, &c, &t->x);
    pb_fq_mul(&t->y, &sum, &c);
    pb_fq_mul_small(&t->z, &b, 4);
}

/* The slope is rise / run, with rise = yQ Z^2 - Y and run = Z (xQ Z - X). Then Z' = run^2. */
void pb_projective_add(pb_line *line, pb_projective *t, const pb_g2_affine *q) {
    pb_fq *run = &line->y, *rise = &line->x, gap, u;
    pb_fq_sqr(rise, &t->z);
    pb_fq_mul(rise, rise, &q->y);
    pb_fq_sub(rise, rise, &t->y);
    pb_fq_mul(&u, &q->x, &t->z);
    pb_fq_sub(&gap, &u, &t->x);
    pb_fq_mul(run, &gap, &t->z);
    pb_fq_determinant(&line->c, rise, &q->x, run, &q->y);

    pb_fq_add(&u, &u, &t->x);
    pb_fq_mul(&u, &u, &gap);
    pb_fq_determinant(&t->x, rise, rise, &u, run);
    pb_fq_sqr(&t->z, run);
    /* y' = (c - rise x') / run, by the line's equation */
    pb_fq_determinant(&u, &line->c, &t->z, rise, &t->x);
    pb_fq_mul(&t->y, &u, run);
}

/* Eight products, by Karatsuba on the even and odd halves, which lie in fq[v] with v = w^2.
 * The line is y + (x + c v) w on a D twist, and (c + x v) + y v w on an M twist. */
void pb_fk_mul_line(pb_fk *f, const pb_line *line) {
    pb_fq *e0 = PB_W(f, 0), *e1 = PB_W(f, 2), *o0 = PB_W(f, 1), *o1 = PB_W(f, 3), sum;
    pb_fq_wide even[2], odd[2], both[2];
    pb_fq_add(&sum, &line->x, &line->y);
    if (PB_TWIST_IS_M) {
        pb_fq wrapped;
        pb_fq_mul_xi(&wrapped, o1);
        pb_duo_mul_wide(even, e0, e1, &line->c, &line->x);
        pb_fq_mul_wide(&odd[0], &wrapped, &line->y);
        pb_fq_mul_wide(&odd[1], o0, &line->y);
    } else {
        pb_fq_mul_wide(&even[0], e0, &line->y);
        pb_fq_mul_wide(&even[1], e1, &line->y);
        pb_duo_mul_wide(odd, o0, o1, &line->x, &line->c);
    }
    pb_fq_add(o0, o0, e0);
    pb_fq_add(o1, o1, e1);
    pb_duo_mul_wide(both, o0, o1, PB_TWIST_IS_M ? &line->c : &sum, PB_TWIST_IS_M ? &sum : &line->c);
    pb_fq_wide_sub2(&both[0], &both[0], &even[0], &odd[0]);
    pb_fq_wide_sub2(&both[1], &both[1], &even[1], &odd[1]);
    pb_fq_reduce(o0, &both[0]);
    pb_fq_reduce(o1, &both[1]);
    pb_fq_wide_add_xi(&even[0], &even[0], &odd[1]);
    pb_fq_wide_add(&even[1], &even[1], &odd[0]);
    pb_fq_reduce(e0, &even[0]);
    pb_fq_reduce(e1, &even[1]);
}
