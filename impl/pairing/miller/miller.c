#include "pairing/miller/miller.h"

/* A negative loop length starts from -Q: f(-n, Q) and f(n, -Q) differ by a subfield factor. */
void pb_miller_run(pb_fk *f, const pb_miller_method *method, void *state) {
    const int top = pb_ate_loop.length - 1;
    *f = pb_fk_one;
    method->restart(state, pb_ate_loop.digits[top]);
    for (int place = top; place--;) {
        if (place < top - 1) {
            pb_miller_settle(f, method, state);
            pb_fk_sqr(f, f);
        }
        method->twice(f, state);
        if (pb_ate_loop.digits[place])
            method->add(f, state, pb_ate_loop.digits[place], 0);
    }
    pb_miller_end(f, method, state);
    pb_miller_settle(f, method, state);
}

void pb_miller_addend(pb_g2_affine *r, const pb_g2_affine *q, int sign, int power) {
    if (power == 2)
        pb_g2_skew_frobenius(r, q, 2);
    else if (power == 1)
        pb_g2_skew_frobenius(r, q, 1);
    else
        *r = *q;
    if (sign < 0)
        pb_fq_neg(&r->y, &r->y);
}
