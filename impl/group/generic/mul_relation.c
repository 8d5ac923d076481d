#include "group/frobenius.h"
#include "group/generic/tables.h"

void G(mul_relation)(affine *r, const affine *q, const pb_relation relation, int sign) {
    point terms[2];
    table_begins();
    for (int i = 0; i < 2; i++) {
        const int factor = sign * relation[i].factor;
        const pb_scalar size = {{(pb_limb)(factor < 0 ? -factor : factor)}};
        affine image;
        G(frobenius_map)(&image, q, relation[i].power);
        if (factor < 0)
            F(neg)(&image.y, &image.y);
        G(mul_binary)(&terms[i], &image, &size);
    }
    G(add)(&terms[0], &terms[0], &terms[1]);
    G(to_affine)(r, &terms[0], 1);
    table_ends();
}
