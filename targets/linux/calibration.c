/* A fixed workload that shares no arithmetic with impl/. Its time tells how fast the machine was
 * during a timing group. Changing it makes earlier runs' calibrations incomparable. */
#include "bench/driver.h"

enum { ROUNDS = 10000 };

typedef struct {
    uint64_t seed, result;
} slot;

static void *read_seed(void) {
    slot *s = pb_allocate(sizeof *s);
    pb_read_integer((uint8_t *)&s->seed, sizeof s->seed);
    return s;
}

static uint64_t step(uint64_t x) {
    x = ((x << 23 | x >> 41) + 0x7f4a7c15) ^ 0x1e3779b9;
    __asm__("" : "+r"(x)); /* keeps every compiler from vectorizing the lanes */
    return x;
}

/* Ten independent lanes of quick instructions fill the core, so this slows down as a pairing does
 * when another thread shares the core. A chain of multiplications would hardly notice. */
__attribute__((aligned(64))) static void mix(void *argument) {
    slot *s = argument;
    uint64_t a = s->seed, b = a + 1, c = a + 2, d = a + 3, e = a + 4;
    uint64_t f = a + 5, g = a + 6, h = a + 7, i = a + 8, j = a + 9;
    for (int round = 0; round < ROUNDS; round++) {
        a = step(a), b = step(b), c = step(c), d = step(d), e = step(e);
        f = step(f), g = step(g), h = step(h), i = step(i), j = step(j);
    }
    s->result = a ^ b ^ c ^ d ^ e ^ f ^ g ^ h ^ i ^ j;
}

static void write_result(void *argument) {
    const slot *s = argument;
    pb_write_integer((const uint8_t *)&s->result, sizeof s->result);
}

const pb_operation pb_operations[] = {{"calibration", read_seed, mix, write_result}, {0}};
