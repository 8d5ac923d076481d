/* Between the twist and the curve over fk. */
#include "pairbench.h"

/* r = x w^power, for a power of either sign. */
static void place(pb_fk *r, const pb_fq *x, int power) {
    pb_fq scaled = *x;
    for (; power < 0; power += PB_TWIST_DEGREE)
        pb_fq_mul(&scaled, &scaled, &pb_xi_inverse);
    for (; power >= PB_TWIST_DEGREE; power -= PB_TWIST_DEGREE)
        pb_fq_mul_xi(&scaled, &scaled);
    *r = pb_fk_zero;
    *PB_W(r, power) = scaled;
}

void pb_gk_from_twist(pb_gk_affine *r, const pb_g2_affine *q) {
    place(&r->x, &q->x, PB_TWIST_IS_M ? -2 : 2);
    place(&r->y, &q->y, PB_TWIST_IS_M ? -3 : 3);
    r->infinity = q->infinity;
}

void pb_g2_map(pb_g2_affine *r, const pb_g2_affine *q, const pb_linear_map *x,
               const pb_linear_map *y) {
    PB_COUNT(skew_frobenius);
    pb_linear_apply(r->x.flat, q->x.flat, x);
    pb_linear_apply(r->y.flat, q->y.flat, y);
    r->infinity = q->infinity;
}
