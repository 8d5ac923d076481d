#include "group/generic/tables.h"

/* The sliding window of khandaker2019 Algorithm 3, with a table of odd multiples.
 *
 * @variant G_mul:window
 * params: {width: [4, 2, 3, 5, 6]}
 */
void G(mul_window)(point *r, const affine *p, const pb_scalar *k, int width) {
    affine table[1 << (width - 1)];
    table_begins();
    G(odd_multiples)(table, p, 1 << (width - 1));
    table_ends();

    G(set_infinity)(r);
    for (int place = pb_scalar_length(k); place;) {
        int taken = 1; /* a lone 0, or the longest window that has a 1 at both ends */
        if (pb_scalar_bit(k, place - 1))
            for (taken = place < width ? place : width; !pb_scalar_bit(k, place - taken);)
                taken--;
        place -= taken;
        for (int i = 0; i < taken; i++)
            G(double)(r, r);
        const int window = pb_scalar_window(k, place, taken);
        if (window)
            G(add_affine)(r, r, &table[window / 2], 1);
    }
}

/* Digits in base 2^width, with a table of all multiples. The "sliding window" of khandaker2019
 * Tables 4.4 and 6.5 has this method's counts, not those of its Algorithm 3.
 *
 * @variant G_mul:fixed-window
 * params: {width: [4, 2, 3, 5, 6]}
 */
void G(mul_fixed_window)(point *r, const affine *p, const pb_scalar *k, int width) {
    point multiples[1 << width];
    affine table[1 << width];
    table_begins();
    G(set_infinity)(&multiples[0]);
    for (int i = 1; i < 1 << width; i++)
        G(add_affine)(&multiples[i], &multiples[i - 1], p, 1);
    G(to_affine)(table, multiples, 1 << width);
    table_ends();

    G(set_infinity)(r);
    for (int place = pb_scalar_length(k); place--;) {
        G(double)(r, r);
        if (place % width == 0)
            G(add_affine)(r, r, &table[pb_scalar_window(k, place, width)], 1);
    }
}
