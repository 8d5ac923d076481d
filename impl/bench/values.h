/* Reads each kind of value from the request, and writes it to the reply. */
#ifndef PB_VALUES_H
#define PB_VALUES_H

#include "bench/driver.h"
#include "pairbench.h"

void pb_read_limbs(pb_limb *r, int count);
void pb_write_limbs(const pb_limb *a, int count);
void pb_read_coefficients(pb_fp *r, int count);
void pb_write_coefficients(const pb_fp *a, int count);

static inline void pb_read_fp(pb_fp *r) {
    pb_read_coefficients(r, 1);
}
static inline void pb_write_fp(const pb_fp *a) {
    pb_write_coefficients(a, 1);
}

#define PB_FIELD_VALUES(F)                                                                         \
    static inline void pb_read_##F(pb_##F *r) {                                                    \
        pb_read_coefficients(r->flat, sizeof *r / sizeof(pb_fp));                                  \
        pb_##F##_from_coefficients(r, r->flat);                                                    \
    }                                                                                              \
    static inline void pb_write_##F(const pb_##F *a) {                                             \
        pb_##F plain;                                                                              \
        pb_##F##_to_coefficients(plain.flat, a);                                                   \
        pb_write_coefficients(plain.flat, sizeof *a / sizeof(pb_fp));                              \
    }
PB_EACH_EXTENSION(PB_FIELD_VALUES)

#if PB_HAS_GROUPS
/* A point is a flag for infinity, then x and y. */
#define PB_GROUP_VALUES(G, F)                                                                      \
    static inline void pb_read_##G##_affine(pb_##G##_affine *r) {                                  \
        pb_limb infinity;                                                                          \
        pb_read_limbs(&infinity, 1);                                                               \
        r->infinity = infinity;                                                                    \
        pb_read_##F(&r->x);                                                                        \
        pb_read_##F(&r->y);                                                                        \
    }                                                                                              \
    static inline void pb_write_##G##_affine(const pb_##G##_affine *p) {                           \
        pb_limb infinity = p->infinity;                                                            \
        pb_write_limbs(&infinity, 1);                                                              \
        pb_write_##F(infinity ? &pb_##F##_zero : &p->x);                                           \
        pb_write_##F(infinity ? &pb_##F##_zero : &p->y);                                           \
    }                                                                                              \
    static inline void pb_read_##G(pb_##G *r) {                                                    \
        pb_##G##_affine p;                                                                         \
        pb_read_##G##_affine(&p);                                                                  \
        pb_##G##_from_affine(r, &p);                                                               \
    }                                                                                              \
    static inline void pb_write_##G(const pb_##G *p) {                                             \
        pb_##G##_affine plain;                                                                     \
        pb_##G##_to_affine(&plain, p, 1);                                                          \
        pb_write_##G##_affine(&plain);                                                             \
    }
PB_GROUP_VALUES(g1, fp)
PB_GROUP_VALUES(g2, fq)
PB_GROUP_VALUES(gk, fk)

static inline void pb_read_scalar(pb_scalar *r) {
    pb_read_limbs(r->limb, PB_SCALAR_LIMBS);
}

static inline void pb_read_pairs(pb_pairs *r) {
    pb_limb count;
    pb_read_limbs(&count, 1);
    pb_pair *pair = pb_allocate(count * sizeof *pair);
    for (pb_limb i = 0; i < count; i++) {
        pb_read_g1_affine(&pair[i].p);
        pb_read_g2_affine(&pair[i].q);
    }
    *r = (pb_pairs){pair, (int)count};
}

static inline void pb_write_ibe_encapsulation(const pb_ibe_encapsulation *a) {
    pb_write_g1_affine(&a->b);
    pb_write_g1_affine(&a->c);
    pb_write_fk(&a->key);
}
#endif

#endif
