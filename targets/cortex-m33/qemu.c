/* The HAL for QEMU's mps2-an505: semihosting carries the requests and replies, and the board's
 * timers count instructions, because -icount shift=7 makes each one take 128 ns. */
#include "targets/cortex-m33/firmware.h"

#define TIMER_CONTROL PB_REGISTER(0x50000000)
#define TIMER_VALUE PB_REGISTER(0x50000004) /* counts down */
#define TIMER_RELOAD PB_REGISTER(0x50000008)
#define HUNDREDTHS PB_REGISTER(0x50302014) /* of a second, since reset */

#ifndef PB_TIMER_BITS
#define PB_TIMER_BITS 32 /* with fewer, a test sees many wraps in a short call */
#endif
#define PERIOD ((int64_t)1 << PB_TIMER_BITS)

enum { INSTRUCTION_NS = 128, TICK_NS = 50, TICKS_PER_HUNDREDTH = 200000 };
enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_READ = 0x06, SYS_EXIT = 0x18 };
enum { MODE_READ = 0, MODE_WRITE = 4, APPLICATION_EXIT = 0x20026 };

static uintptr_t requests, replies;

static uintptr_t semihost(uintptr_t operation, const void *argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

void pb_hal_exit(void) {
    for (;;)
        semihost(SYS_EXIT, (const void *)APPLICATION_EXIT);
}

static void transfer(uintptr_t operation, uintptr_t file, const void *bytes, size_t size) {
    for (uintptr_t end = (uintptr_t)bytes + size; size;) {
        size_t left = semihost(operation, (uintptr_t[]){file, end - size, size});
        if (left >= size) /* the harness has gone */
            pb_hal_exit();
        size = left;
    }
}

void pb_hal_read(void *bytes, size_t size) {
    transfer(SYS_READ, requests, bytes, size);
}
void pb_hal_write(const void *bytes, size_t size) {
    transfer(SYS_WRITE, replies, bytes, size);
}
void pb_hal_flush(void) {
}
const char *pb_hal_unsupported(void) {
    return NULL;
}

static uint32_t start_ticks, start_hundredths;

/* The timing model watches for the addresses of these two functions. */
__attribute__((noinline, used)) void pb_hal_start(void) {
    start_hundredths = HUNDREDTHS;
    start_ticks = TIMER_VALUE;
}

__attribute__((noinline, used)) void pb_hal_stop(void) {
    int64_t ticks = (start_ticks - TIMER_VALUE) & (PERIOD - 1);
    /* The slow clock only says how often the timer wrapped, so the two readings cannot race. */
    int64_t roughly = (int64_t)(HUNDREDTHS - start_hundredths) * TICKS_PER_HUNDREDTH;
    ticks += (roughly - ticks + PERIOD / 2) / PERIOD * PERIOD;
    if (!ticks)
        pb_fail("the timer that counts instructions does not advance");
    uint64_t count = (uint64_t)(ticks * TICK_NS + INSTRUCTION_NS / 2) / INSTRUCTION_NS;

    static uint64_t idle; /* the first of each two measurements */
    if (idle)
        pb_report_metric("instructions", count - idle);
    idle = idle ? 0 : count;
}

int main(void) {
    requests = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t) ":tt", MODE_READ, 3});
    replies = semihost(SYS_OPEN, (uintptr_t[]){(uintptr_t) ":tt", MODE_WRITE, 3});
    TIMER_RELOAD = PERIOD - 1;
    TIMER_CONTROL = 1;
    for (;;)
        pb_serve();
}
