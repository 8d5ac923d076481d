/* The doubling and adding steps of any Miller loop, whichever group its running point is in. */
#ifndef PB_MILLER_STEPS_H
#define PB_MILLER_STEPS_H

#include "pairing/miller/miller.h"

/* The digits are 0, 1 or -1. A method that only records its lines passes NULL for f.
 * A negative length starts from -Q: f(-n, Q) and f(n, -Q) differ by a subfield factor. */
static inline void pb_miller_steps(pb_fk *f, const pb_chain *length, const pb_miller_method *method,
                                   void *state) {
    const int top = length->length - 1;
    if (f)
        *f = pb_fk_one;
    method->restart(state, length->digits[top]);
    for (int place = top; place--;) {
        if (place < top - 1) {
            pb_miller_settle(f, method, state);
            if (f)
                pb_fk_sqr(f, f);
        }
        method->twice(f, state);
        if (length->digits[place])
            method->add(f, state, length->digits[place], 0);
    }
}

#endif
