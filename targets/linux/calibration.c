/* A fixed workload that shares no code with impl/. Its time tells how fast the machine was during a
 * timing group. Changing it makes earlier runs' calibrations incomparable.
 *
 * It is independent products of several limbs, because those slow down as much as a pairing does when
 * another thread shares the core. One chain of products, or additions alone, would notice far less. */
#include "bench/driver.h"

enum { ROUNDS = 250, LANES = 8, LIMBS = 4 };

typedef struct {
    uint64_t seed, result;
} slot;

static void *read_seed(void) {
    slot *s = pb_allocate(sizeof *s);
    pb_read_integer((uint8_t *)&s->seed, sizeof s->seed);
    return s;
}

/* The low limb of x y + z + *carry. The high one goes to *carry. */
static inline uint64_t multiply_add(uint64_t x, uint64_t y, uint64_t z, uint64_t *carry) {
#ifdef __SIZEOF_INT128__
    __uint128_t sum = (__uint128_t)x * y + z + *carry;
    *carry = (uint64_t)(sum >> 64);
    return (uint64_t)sum;
#else
    const uint64_t half = 0xffffffff;
    uint64_t low = (x & half) * (y & half) + (z & half) + (*carry & half);
    uint64_t left = (x >> 32) * (y & half) + (z >> 32) + (low >> 32);
    uint64_t right = (x & half) * (y >> 32) + (*carry >> 32) + (left & half);
    *carry = (x >> 32) * (y >> 32) + (left >> 32) + (right >> 32);
    return right << 32 | (low & half);
#endif
}

/* x becomes the two halves of x y, combined by exclusive or. */
__attribute__((noinline, aligned(64))) static void fold_product(uint64_t *x, const uint64_t *y) {
    uint64_t product[2 * LIMBS] = {0};
#pragma GCC unroll 4
    for (int i = 0; i < LIMBS; i++) {
#pragma GCC unroll 4
        for (int j = 0; j < LIMBS; j++)
            product[i + j] = multiply_add(x[i], y[j], product[i + j], &product[i + LIMBS]);
    }
    for (int i = 0; i < LIMBS; i++)
        x[i] = product[i] ^ product[i + LIMBS];
}

static void mix(void *argument) {
    slot *s = argument;
    uint64_t lanes[LANES][LIMBS];
    for (int i = 0; i < LANES * LIMBS; i++)
        lanes[i / LIMBS][i % LIMBS] = s->seed + 0x9e3779b97f4a7c15 * (uint64_t)i;
    for (int round = 0; round < ROUNDS; round++)
        for (int lane = 0; lane < LANES; lane++)
            fold_product(lanes[lane], lanes[(lane + LANES / 2) % LANES]);
    s->result = 0;
    for (int lane = 0; lane < LANES; lane++)
        s->result ^= lanes[lane][0];
}

static void write_result(void *argument) {
    const slot *s = argument;
    pb_write_integer((const uint8_t *)&s->result, sizeof s->result);
}

const pb_operation pb_operations[] = {{"calibration", read_seed, mix, write_result}, {0}};
