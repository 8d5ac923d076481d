/* Two pairings under one final exponentiation, as pesonen2020 Table 5.2 times them. */
#include "pairbench.h"

/* @variant pairing_product
 * exponent: final_exp
 */
void pb_pairing_product(pb_fk *r, const pb_pairs *pairs) {
    PB_CHECK(pairs->count == 2);
    pb_multi_pairing(r, pairs);
}

/* The first over the second: 1 / e(P, Q) is e(-P, Q).
 *
 * @variant pairing_quotient
 * exponent: final_exp
 */
void pb_pairing_quotient(pb_fk *r, const pb_pairs *pairs) {
    PB_CHECK(pairs->count == 2);
    pb_pair pair[2] = {pairs->pair[0], pairs->pair[1]};
    pb_fp_neg(&pair[1].p.y, &pair[1].p.y);
    pb_multi_pairing(r, &(pb_pairs){pair, 2});
}
