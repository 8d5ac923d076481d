/* The textbook loop: affine points on the curve over fk, with no twist and no sparsity.
 *
 * @variant miller_loop:dense
 */
#include "pairing/miller/miller.h"

typedef struct {
    pb_fk xp, yp;
    pb_g2_affine q;
    pb_gk_affine t;
} dense;

/* f = f (yP - yT - slope (xP - xT)), and T moves on along that line. */
static void follow_line(pb_fk *f, dense *s, const pb_fk *other_x, const pb_fk *rise,
                        const pb_fk *run) {
    pb_fk slope, line, x;
    pb_fk_inv(&slope, run);
    pb_fk_mul(&slope, &slope, rise);
    pb_fk_sub(&line, &s->t.x, &s->xp);
    pb_fk_mul(&line, &line, &slope);
    pb_fk_add(&line, &line, &s->yp);
    pb_fk_sub(&line, &line, &s->t.y);
    pb_fk_mul(f, f, &line);

    pb_fk_sqr(&x, &slope);
    pb_fk_sub(&x, &x, &s->t.x);
    pb_fk_sub(&x, &x, other_x);
    pb_fk_sub(&line, &s->t.x, &x);
    pb_fk_mul(&line, &line, &slope);
    pb_fk_sub(&s->t.y, &line, &s->t.y);
    s->t.x = x;
}

static void untwisted(pb_gk_affine *r, const dense *s, int sign, int power) {
    pb_g2_affine q;
    pb_miller_addend(&q, &s->q, sign, power);
    pb_gk_from_twist(r, &q);
}

static void restart(void *state, int sign) {
    dense *s = state;
    untwisted(&s->t, s, sign, 0);
}

static void twice(pb_fk *f, void *state) {
    dense *s = state;
    pb_fk rise, run;
    pb_fk_sqr(&rise, &s->t.x);
    pb_fk_mul_small(&rise, &rise, 3);
    if (!PB_A_IS_ZERO)
        pb_fk_add(&rise, &rise, &pb_gk_a);
    pb_fk_double(&run, &s->t.y);
    follow_line(f, s, &s->t.x, &rise, &run);
}

static void add(pb_fk *f, void *state, int sign, int power) {
    dense *s = state;
    pb_gk_affine q;
    pb_fk rise, run;
    untwisted(&q, s, sign, power);
    pb_fk_sub(&rise, &q.y, &s->t.y);
    pb_fk_sub(&run, &q.x, &s->t.x);
    follow_line(f, s, &q.x, &rise, &run);
}

void pb_miller_loop_dense(pb_fk *f, const pb_g1_affine *p, const pb_g2_affine *q) {
    static const pb_miller_method method = {restart, twice, add, NULL};
    if (p->infinity || q->infinity) {
        *f = pb_fk_one;
        return;
    }
    dense s = {.q = *q};
    pb_fk_from_fp(&s.xp, &p->x);
    pb_fk_from_fp(&s.yp, &p->y);
    pb_miller_run(f, &method, &s);
}
