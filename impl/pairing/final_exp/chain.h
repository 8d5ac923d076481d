/* The links of a hard part's addition chain, in the cyclotomic subgroup.
 *
 * Papers price a chain in powers by u and the products and squares between those. The field's own
 * counters include the work inside the powers, so chain_mul and chain_sqr count what lies between. */
#ifndef PB_FINAL_EXP_CHAIN_H
#define PB_FINAL_EXP_CHAIN_H

#include "pairbench.h"

static inline void pb_chain_mul(pb_fk *r, const pb_fk *a, const pb_fk *b) {
    PB_COUNT(chain_mul);
    pb_fk_mul(r, a, b);
}

static inline void pb_chain_div(pb_fk *r, const pb_fk *a, const pb_fk *b) {
    PB_COUNT(chain_mul);
    pb_cyclotomic_mul(r, a, b, -1);
}

static inline void pb_chain_sqr(pb_fk *r, const pb_fk *a) {
    PB_COUNT(chain_sqr);
    pb_cyclotomic_sqr(r, a);
}

/* a^n for a small n > 1, by square and multiply. */
static inline void pb_chain_power(pb_fk *r, const pb_fk *a, int n, pb_squaring *square) {
    const pb_fk base = *a;
    int bit = 1;
    while (4 * bit <= n)
        bit *= 2;
    for (; bit; bit /= 2, a = r) {
        PB_COUNT(chain_sqr);
        square(r, a);
        if (n & bit)
            pb_chain_mul(r, r, &base);
    }
}

#endif
