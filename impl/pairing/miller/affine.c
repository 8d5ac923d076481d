/* @only
 * twists: [4, 6]
 */
#include "pairing/miller/affine.h"
#include "pairing/duo.h"

void pb_affine_restart(void *walk, int sign) {
    pb_affine_walk *w = walk;
    pb_miller_addend(&w->t, &w->q, sign, 0);
}

/* khandaker2017 Eqs. 8 and 9: A = 1 / run, B = rise, and D = the sum of the two x. */
static void follow_line(pb_affine_line *line, pb_g2_affine *t, const pb_fq *run, const pb_fq *rise,
                        const pb_fq *d) {
    pb_fq *c = &line->slope, *e = &line->offset;
    pb_fq_inv(c, run);
    pb_fq_mul(c, c, rise);
    pb_fq_mul(e, c, &t->x);
    pb_fq_sub(e, e, &t->y);
    pb_fq_sqr(&t->x, c);
    pb_fq_sub(&t->x, &t->x, d);
    pb_fq_mul(&t->y, c, &t->x);
    pb_fq_sub(&t->y, e, &t->y);
}

void pb_affine_double(pb_affine_line *line, pb_affine_walk *walk) {
    pb_fq run, rise, d;
    pb_fq_double(&run, &walk->t.y);
    pb_fq_sqr(&rise, &walk->t.x);
    pb_fq_mul_small(&rise, &rise, 3);
    if (!PB_A_IS_ZERO)
        pb_fq_add(&rise, &rise, &walk->a);
    pb_fq_double(&d, &walk->t.x);
    follow_line(line, &walk->t, &run, &rise, &d);
}

void pb_affine_add(pb_affine_line *line, pb_affine_walk *walk, int sign, int power) {
    pb_g2_affine q;
    pb_fq run, rise, d;
    pb_miller_addend(&q, &walk->q, sign, power);
    pb_fq_sub(&run, &q.x, &walk->t.x);
    pb_fq_sub(&rise, &q.y, &walk->t.y);
    pb_fq_add(&d, &q.x, &walk->t.x);
    follow_line(line, &walk->t, &run, &rise, &d);
}

enum { HALF = PB_TWIST_DEGREE / 2 };

/* In v = w^2, with v^HALF = xi: r = (b0 + b1 v) times the even or the odd half of f. */
static void half_product(pb_fq_wide r[HALF], const pb_fk *f, int odd, const pb_fq *b0,
                         const pb_fq *b1) {
    const pb_fq *a0 = PB_W(f, odd), *a1 = PB_W(f, odd + 2);
#if PB_TWIST_DEGREE == 4
    pb_duo_mul_wide(r, a0, a1, b0, b1);
#else
    const pb_fq *a2 = PB_W(f, odd + 4);
    pb_fq_wide t;
    pb_fq_mul_wide(&r[0], a0, b0);
    pb_fq_mul_wide(&r[2], a1, b1);
    pb_fq_cross_wide(&r[1], a0, a1, b0, b1, &r[0], &r[2]);
    pb_fq_mul_wide(&t, a2, b1);
    pb_fq_wide_add_xi(&r[0], &r[0], &t);
    pb_fq_mul_wide(&t, a2, b0);
    pb_fq_wide_add(&r[2], &r[2], &t);
#endif
}

/* khandaker2017 Algorithm 3: the line is y + w^first (b0 + b1 w^2). */
void pb_affine_line_mul(pb_fk *f, const pb_affine_line *line, const pb_fp *y) {
    const int first = PB_TWIST_IS_M ? PB_TWIST_DEGREE - 3 : 1;
    pb_fq b0, b1;
    if (PB_TWIST_IS_M) {
        pb_fq_mul(&b0, &line->offset, &pb_xi_inverse);
        pb_fq_mul(&b1, &line->slope, &pb_xi_inverse);
        pb_fq_neg(&b1, &b1);
    } else {
        pb_fq_neg(&b0, &line->slope);
        b1 = line->offset;
    }
    pb_fq_wide product[2][HALF];
    half_product(product[0], f, 0, &b0, &b1);
    half_product(product[1], f, 1, &b0, &b1);
    if (y)
        pb_fk_mul_fp(f, f, y);
    for (int i = 0; i < PB_TWIST_DEGREE; i++) {
        pb_fq term, *sum = PB_W(f, (first + i) % PB_TWIST_DEGREE);
        pb_fq_reduce(&term, &product[i % 2][i / 2]);
        (first + i < PB_TWIST_DEGREE ? pb_fq_add : pb_fq_add_xi)(sum, sum, &term);
    }
}
