/* Two squares in the half field (Stam and Lenstra, CHES 2002): since a0^2 = 1 + nu a1^2,
 * (a0 + a1 x)^2 = 1 + 2 nu a1^2 + ((a0 + a1)^2 - a0^2 - a1^2) x.
 *
 * @variant cyclotomic_sqr:norm-one
 * top_degrees: 2
 */
#include "pairbench.h"

void pb_cyclotomic_sqr_norm_one(pb_fk *r, const pb_fk *a) {
    PB_COUNT(cyclotomic_sqr);
    pb_fh sum, a0_squared, a1_squared, scaled;
    pb_fh_add(&sum, &a->c[0], &a->c[1]);
    pb_fh_sqr(&sum, &sum);
    pb_fh_sqr(&a1_squared, &a->c[1]);
    pb_fk_mul_nr(&scaled, &a1_squared);
    pb_fh_add(&a0_squared, &scaled, &pb_fh_one);
    pb_fh_add(&r->c[0], &a0_squared, &scaled);
    pb_fh_sub(&sum, &sum, &a0_squared);
    pb_fh_sub(&r->c[1], &sum, &a1_squared);
}
