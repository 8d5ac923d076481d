/* Pseudo 8-sparse lines, or 12-sparse for k = 18: khandaker2017 Section 3.1. An isomorphism moves P
 * to a point with x = y. A line divided by that y then starts with 1 and needs no product by xP.
 *
 * @variant miller_loop:pseudo-sparse
 * twists: [4, 6]
 */
#include "pairing/miller/affine.h"

typedef struct {
    pb_affine_walk walk;
    pb_fp y_inverse;
} pseudo_sparse;

/* Algorithm 2, with steps 1 and 4 as in khandaker2019 Algorithm 10; they are misprinted in 2017.
 * The map is (B^2 x, B^3 y), with B = xP / yP. */
static void precompute(pseudo_sparse *s, const pb_g1_affine *p, const pb_g2_affine *q) {
    pb_fp a, b, c, d, t;
    pb_fp_mul(&a, &p->x, &p->y);
    pb_fp_inv(&a, &a);
    pb_fp_sqr(&t, &p->x);
    pb_fp_mul(&b, &a, &t);
    pb_fp_mul(&c, &a, &p->y);
    pb_fp_sqr(&d, &b);
    pb_fq_mul_fp(&s->walk.q.x, &q->x, &d);
    pb_fp_mul(&t, &b, &d);
    pb_fq_mul_fp(&s->walk.q.y, &q->y, &t);
    s->walk.q.infinity = false;
    if (!PB_A_IS_ZERO) {
        pb_fp_sqr(&t, &d);
        pb_fq_mul_fp(&s->walk.a, &pb_g2_a, &t);
    }
    pb_fp_mul(&t, &c, &p->y);
    pb_fp_sqr(&t, &t);
    pb_fp_mul(&s->y_inverse, &t, &c); /* C^3 yP^2 */
}

static void absorb(pb_fk *f, const pseudo_sparse *s, pb_affine_line *line) {
    pb_fq_mul_fp(&line->offset, &line->offset, &s->y_inverse);
    pb_affine_line_mul(f, line, NULL);
}

static void twice(pb_fk *f, void *state) {
    pb_affine_line line;
    pb_affine_double(&line, state);
    absorb(f, state, &line);
}

static void add(pb_fk *f, void *state, int sign, int power) {
    pb_affine_line line;
    pb_affine_add(&line, state, sign, power);
    absorb(f, state, &line);
}

void pb_miller_loop_pseudo_sparse(pb_fk *f, const pb_g1_affine *p, const pb_g2_affine *q) {
    static const pb_miller_method method = {pb_affine_restart, twice, add, NULL};
    if (p->infinity || q->infinity)
        *f = pb_fk_one;
    else if (pb_fp_is_zero(&p->x)) /* there is no such isomorphism */
        pb_miller_loop_sparse(f, p, q);
    else {
        pseudo_sparse s;
        precompute(&s, p, q);
        pb_miller_run(f, &method, &s);
    }
}
