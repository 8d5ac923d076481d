/* Kernels and inversion on GMP's low-level functions, which most of the papers build on.
 *
 * @variant fp_inv:gmp
 * backends: gmp
 */
#include <gmp.h>

#include "pairbench.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(pb_limb), "GMP's limbs must be the target's");

enum { N = PB_LIMBS };
#define OUT(limbs) ((mp_limb_t *)(limbs))
#define IN(limbs) ((const mp_limb_t *)(limbs))

void pb_gmp_add(pb_limb *r, const pb_limb *a, const pb_limb *b) {
    if (mpn_add_n(OUT(r), IN(a), IN(b), N) || mpn_cmp(IN(r), IN(pb_p), N) >= 0)
        mpn_sub_n(OUT(r), IN(r), IN(pb_p), N);
}

void pb_gmp_sub(pb_limb *r, const pb_limb *a, const pb_limb *b) {
    if (mpn_sub_n(OUT(r), IN(a), IN(b), N))
        mpn_add_n(OUT(r), IN(r), IN(pb_p), N);
}

/* Montgomery reduction. Each row's carry waits in the limb that the row cleared. */
static void reduce(pb_limb *r, mp_limb_t t[2 * N]) {
    for (int i = 0; i < N; i++)
        t[i] = mpn_addmul_1(t + i, IN(pb_p), N, t[i] * PB_P_NEGATED_INVERSE);
    pb_gmp_add(r, (pb_limb *)t + N, (pb_limb *)t);
}

void pb_gmp_mul(pb_limb *r, const pb_limb *a, const pb_limb *b) {
    mp_limb_t t[2 * N];
    mpn_mul_n(t, IN(a), IN(b), N);
    reduce(r, t);
}

void pb_gmp_sqr(pb_limb *r, const pb_limb *a) {
    mp_limb_t t[2 * N];
    mpn_sqr(t, IN(a), N);
    reduce(r, t);
}

void pb_fp_inv_gmp(pb_fp *r, const pb_fp *a) {
    PB_COUNT(fp_inv);
    /* mpn_gcdext gives the cofactor of its first argument, which must be the larger: a + p. */
    mp_limb_t first[N + 2], second[N + 2], gcd[N + 1], cofactor[N + 2] = {0};
    mp_size_t size;
    first[N] = mpn_add_n(first, IN(a->limb), IN(pb_p), N);
    mpn_copyi(second, IN(pb_p), N);
    mpn_gcdext(gcd, cofactor, &size, first, N + (first[N] != 0), second, N);
    mp_size_t used = size < 0 ? -size : size;
    mpn_zero(cofactor + used, N + 2 - used);
    if (size < 0)
        mpn_sub_n(cofactor, IN(pb_p), cofactor, N);
    pb_gmp_mul(r->limb, (pb_limb *)cofactor, pb_fp_r3.limb);
}
