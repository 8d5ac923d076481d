/* Granger and Scott, PKC 2010, Section 3.2. With s = w^3, write a = A0 + A1 w + A2 w^2, where
 * Ai = a_i + a_(i+3) s, and a bar for the conjugate in s. Then
 *   a^2 = (3 A0^2 - 2 bar A0) + (3 s A2^2 + 2 bar A1) w + (3 A1^2 - 2 bar A2) w^2.
 *
 * @variant cyclotomic_sqr:granger-scott
 * twists: 6
 */
#include "pairing/cyclotomic/granger_scott.h"
#include "pairing/duo.h"

void pb_compressed_sqr(pb_fk *r, const pb_fk *a) {
    static const pb_fq_wide zero;
    pb_fq_wide first[2], second[2], wrapped;
    pb_duo_sqr_wide(first, PB_W(a, 1), PB_W(a, 4));
    pb_duo_sqr_wide(second, PB_W(a, 2), PB_W(a, 5));
    pb_fq_wide_add_xi(&wrapped, &zero, &second[1]);
    pb_fq_reduce_triple(PB_W(r, 2), &first[0], -1, PB_W(a, 2));
    pb_fq_reduce_triple(PB_W(r, 5), &first[1], 1, PB_W(a, 5));
    pb_fq_reduce_triple(PB_W(r, 1), &wrapped, 1, PB_W(a, 1));
    pb_fq_reduce_triple(PB_W(r, 4), &second[0], -1, PB_W(a, 4));
}

void pb_cyclotomic_sqr_granger_scott(pb_fk *r, const pb_fk *a) {
    PB_COUNT(cyclotomic_sqr);
    pb_compressed_sqr(r, a);
    pb_fq_wide square[2];
    pb_duo_sqr_wide(square, PB_W(a, 0), PB_W(a, 3));
    pb_fq_reduce_triple(PB_W(r, 0), &square[0], -1, PB_W(a, 0));
    pb_fq_reduce_triple(PB_W(r, 3), &square[1], 1, PB_W(a, 3));
}
