/* Double, and add or subtract, along the non-adjacent form. Width 2 is the plain one.
 *
 * @variant G_mul:naf
 * params: {width: [2, 3, 4, 5, 6]}
 */
#include "group/generic/tables.h"

void G(mul_naf)(point *r, const affine *p, const pb_scalar *k, int width) {
    affine table[1 << (width - 2)];
    table_begins();
    G(odd_multiples)(table, p, 1 << (width - 2));
    table_ends();

    int8_t digits[PB_SCALAR_ROOM];
    G(set_infinity)(r);
    for (int place = pb_scalar_naf(digits, PB_SCALAR_ROOM, k, width); place--;) {
        const int digit = digits[place];
        G(double)(r, r);
        if (digit)
            G(add_affine)(r, r, &table[(digit < 0 ? -digit : digit) / 2], digit);
    }
}
