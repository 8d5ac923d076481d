/* The arena for inputs and outputs, and the stack's high-water mark. */
#include "targets/cortex-m33/firmware.h"

#ifndef PB_ARENA_BYTES
#define PB_ARENA_BYTES (128 << 10)
#endif

#define PAINT 0xa5c3e187u

/* pb_allocate clears what it hands out, so start-up need not. */
__attribute__((section(".noinit"))) max_align_t pb_hal_arena[PB_ARENA_BYTES / sizeof(max_align_t)];
const size_t pb_hal_arena_size = sizeof pb_hal_arena;

size_t pb_hal_stack_use(void (*call)(void *), void *slot) {
    volatile uint32_t *word, *start;
    __asm__ volatile("mov %0, sp" : "=r"(start));
    for (word = pb_stack_limit; word < start; word++)
        *word = PAINT;
    call(slot);
    for (word = pb_stack_limit; word < start && *word == PAINT;)
        word++;
    /* MSPLIM faults first, wherever it is implemented. */
    if (word == pb_stack_limit)
        pb_fail("the stack overflowed");
    return (size_t)(start - word) * sizeof *word;
}
