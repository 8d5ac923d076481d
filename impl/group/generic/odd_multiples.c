#include "group/generic/generic.h"

/* table[i] = (2 i + 1) p */
void G(odd_multiples)(affine *table, const affine *p, int count) {
    table[0] = *p;
    if (count == 1)
        return;
    point twice, multiples[count - 1];
    G(from_affine)(&twice, p);
    G(double)(&twice, &twice);
    G(add_affine)(&multiples[0], &twice, p, 1);
    for (int i = 1; i < count - 1; i++)
        G(add)(&multiples[i], &multiples[i - 1], &twice);
    G(to_affine)(table + 1, multiples, count - 1);
}
