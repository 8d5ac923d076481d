/* The optimal ate Miller loop, apart from any choice of coordinates or sparsity.
 *
 * A method keeps its own state: the points P and Q, and the running point T. The loop and the
 * family's ending only tell it which line comes next. Factors from a proper subfield are free,
 * since the final exponentiation removes them. */
#ifndef PB_MILLER_H
#define PB_MILLER_H

#include "pairbench.h"

typedef struct {
    /* T = sign Q */
    void (*restart)(void *state, int sign);
    /* f = f l(T, T), and T = 2 T */
    void (*twice)(pb_fk *f, void *state);
    /* f = f l(T, R), and T = T + R, where R = sign p^power Q and the power is 0, 1 or 2 */
    void (*add)(pb_fk *f, void *state, int sign, int power);
    /* Brings f up to date, in a method that holds lines back. Else NULL. */
    void (*settle)(pb_fk *f, void *state);
} pb_miller_method;

extern const pb_chain pb_ate_loop;

void pb_miller_run(pb_fk *f, const pb_miller_method *method, void *state);

/* The lines after the loop. Each family has its own, in pairing/endings/. */
void pb_miller_end(pb_fk *f, const pb_miller_method *method, void *state);

static inline void pb_miller_settle(pb_fk *f, const pb_miller_method *method, void *state) {
    if (method->settle)
        method->settle(f, state);
}

/* r = sign p^power q */
void pb_miller_addend(pb_g2_affine *r, const pb_g2_affine *q, int sign, int power);

#endif
