/* The Frobenius map of G2, in the three ways of khandaker2019 Table 11.3. */
#include "group/frobenius.h"

/* @variant pth_power */
void pb_pth_power(pb_fk *r, const pb_fk *a) {
    pb_fk_power(r, a, pb_p, PB_LIMBS);
}

/* @variant g2_frobenius:pth-power */
void pb_g2_frobenius_pth_power(pb_gk_affine *r, const pb_gk_affine *q, int power) {
    *r = *q;
    while (power--) {
        pb_pth_power(&r->x, &r->x);
        pb_pth_power(&r->y, &r->y);
    }
}

/* Section 11.3.1: at most one product by a constant for each coefficient.
 *
 * @variant g2_frobenius:precomputed
 */
void pb_g2_frobenius_precomputed(pb_gk_affine *r, const pb_gk_affine *q, int power) {
    pb_gk_frobenius_map(r, q, power);
}

/* Section 11.3.2: on the twist.
 *
 * @variant skew_frobenius
 */
void pb_skew_frobenius(pb_g2_affine *r, const pb_g2_affine *q, int power) {
    pb_g2_frobenius_map(r, q, power);
}
