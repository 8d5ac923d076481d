/* The p^power-th Frobenius map of each group, under one name for the files of group/generic/. */
#ifndef PB_FROBENIUS_H
#define PB_FROBENIUS_H

#include "pairbench.h"

static inline void pb_g1_frobenius_map(pb_g1_affine *r, const pb_g1_affine *p, int power) {
    (void)power;
    *r = *p;
}

static inline void pb_g2_frobenius_map(pb_g2_affine *r, const pb_g2_affine *q, int power) {
    pb_g2_skew_frobenius(r, q, power);
}

static inline void pb_gk_frobenius_map(pb_gk_affine *r, const pb_gk_affine *q, int power) {
    pb_fk_frobenius(&r->x, &q->x, power);
    pb_fk_frobenius(&r->y, &q->y, power);
    r->infinity = q->infinity;
}

#endif
