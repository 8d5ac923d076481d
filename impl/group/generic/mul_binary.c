/* Double and add, from the top bit.
 *
 * @variant G_mul:binary
 */
#include "group/generic/generic.h"

void G(mul_binary)(point *r, const affine *p, const pb_scalar *k) {
    point sum;
    G(set_infinity)(&sum);
    for (int place = pb_scalar_length(k); place--;) {
        G(double)(&sum, &sum);
        if (pb_scalar_bit(k, place))
            G(add_affine)(&sum, &sum, p, 1);
    }
    *r = sum;
}
