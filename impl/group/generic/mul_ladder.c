/* Montgomery's ladder, on whole points: khandaker2019 Algorithm 7.
 *
 * @variant G_mul:ladder
 */
#include "group/generic/generic.h"

void G(mul_ladder)(point *r, const affine *p, const pb_scalar *k) {
    point rung[2]; /* n p and (n + 1) p, for the bits n read so far */
    G(set_infinity)(&rung[0]);
    G(from_affine)(&rung[1], p);
    for (int place = pb_scalar_length(k); place--;) {
        const int bit = pb_scalar_bit(k, place);
        G(add)(&rung[!bit], &rung[0], &rung[1]);
        G(double)(&rung[bit], &rung[bit]);
    }
    *r = rung[0];
}
