/* The two operations of protocol/ibe.h. */
#include "pairbench.h"

/* b = s P, c = s (identity a + h), key = v^s
 *
 * @variant ibe_encapsulate
 */
void pb_ibe_encapsulate(pb_ibe_encapsulation *r, const pb_g1_affine *a, const pb_g1_affine *h,
                        const pb_fk *v, const pb_scalar *identity, const pb_scalar *s) {
    pb_g1 points[2];
    pb_g1_affine recipient, ciphertext[2];
    pb_g1_mul(&points[0], a, identity);
    pb_g1_add_affine(&points[0], &points[0], h, 1);
    pb_g1_to_affine(&recipient, &points[0], 1);

    pb_g1_mul(&points[0], &pb_g1_generator, s);
    pb_g1_mul(&points[1], &recipient, s);
    pb_g1_to_affine(ciphertext, points, 2);
    r->b = ciphertext[0];
    r->c = ciphertext[1];
    pb_gt_exp(&r->key, v, s);
}

/* key = e(b, d0) / e(c, d1)
 *
 * @variant ibe_decapsulate
 * exponent: final_exp
 */
void pb_ibe_decapsulate(pb_fk *key, const pb_g1_affine *b, const pb_g1_affine *c,
                        const pb_g2_affine *d0, const pb_g2_affine *d1) {
    const pb_pair pair[2] = {{*b, *d0}, {*c, *d1}};
    pb_pairing_quotient(key, &(pb_pairs){pair, 2});
}
