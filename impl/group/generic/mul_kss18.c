/* G2 of a KSS18 curve: six parts, in the bases t - 1 and u. khandaker2019 chapter 4, whose z is u.
 * The digits are those of |u|, and the points take the sign. */
#include "field/limbs.h"
#include "group/frobenius.h"
#include "group/generic/tables.h"

static const pb_relation u = {{-3, 1}, {1, 4}};         /* Eq. 4.26 */
static const pb_relation u_squared = {{8, 2}, {-5, 5}}; /* Eq. 4.23 */

/* t - 1 = (u^4 + 16 u) / 7, which is p modulo r. */
static pb_scalar trace_less_one(void) {
    pb_scalar sum, digits[2];
    pb_scalar_power_of_u(&sum, 4);
    if (PB_U_IS_NEGATIVE)
        pb_limbs_submul(sum.limb, sum.limb, pb_u.limb, 16, PB_SCALAR_LIMBS);
    else
        pb_limbs_addmul(sum.limb, sum.limb, pb_u.limb, 16, PB_SCALAR_LIMBS);
    pb_scalar_expand(digits, 2, &sum, &(pb_scalar){{7}});
    return digits[1];
}

/* On the twist, by the skew Frobenius map.
 *
 * @variant G_mul:z-adic
 * families: kss18
 * groups: [g2]
 */
void G(mul_z_adic)(point *r, const affine *q, const pb_scalar *k) {
    /* Eq. 4.20: k = (s0 + s1 u) + (s2 + s3 u) u^2 + (s4 + s5 u) (t - 1) */
    const pb_scalar base = trace_less_one();
    pb_scalar halves[2], s[6];
    pb_scalar_expand(halves, 2, k, &base);
    pb_scalar_expand(s, 4, &halves[0], &pb_u);
    pb_scalar_expand(s + 4, 2, &halves[1], &pb_u);

    /* Table 4.1: the sums of Q, u^2 Q and p Q, and the sums of u times those. */
    const int sign = PB_U_IS_NEGATIVE ? -1 : 1;
    affine points[6], *even = points, *odd = points + 3;
    even[0] = *q;
    G(mul_relation)(&even[1], q, u_squared, 1);
    G(frobenius_map)(&even[2], q, 1);
    G(mul_relation)(&odd[0], q, u, sign);
    G(mul_relation)(&odd[1], &even[1], u, sign);
    G(frobenius_map)(&odd[2], &odd[0], 1);
    G(mul_straus)(r, points, (pb_scalar[]){s[0], s[2], s[4], s[1], s[3], s[5]}, 2, 3);
}

/* "Multi-scalar (only)" in Table 4.5: the same without the twist, by the Frobenius map itself.
 *
 * @variant G_mul:multi-scalar
 * families: kss18
 * groups: [gk]
 */
void G(mul_multi_scalar)(point *r, const affine *q, const pb_scalar *k) {
    G(mul_z_adic)(r, q, k);
}
