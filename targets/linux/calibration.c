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

/* Several independent chains keep the multiplier busy, as field arithmetic does. */
static void mix(void *argument) {
    slot *s = argument;
    uint64_t a = s->seed, b = a + 1, c = a + 2, d = a + 3;
    for (int round = 0; round < ROUNDS; round++) {
        a = (a ^ a >> 29) * 0x9e3779b97f4a7c15u + 1;
        b = (b ^ b >> 29) * 0x9e3779b97f4a7c15u + 1;
        c = (c ^ c >> 29) * 0x9e3779b97f4a7c15u + 1;
        d = (d ^ d >> 29) * 0x9e3779b97f4a7c15u + 1;
    }
    s->result = a ^ b ^ c ^ d;
}

static void write_result(void *argument) {
    const slot *s = argument;
    pb_write_integer((const uint8_t *)&s->result, sizeof s->result);
}

const pb_operation pb_operations[] = {{"calibration", read_seed, mix, write_result}, {0}};
