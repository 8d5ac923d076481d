/* From reset to main, and from any fault to a failed reply, on any Cortex-M33. */
#include "targets/cortex-m33/firmware.h"

#define CFSR PB_REGISTER(0xe000ed28) /* why the core faulted */

enum { CFSR_STKOF = 1 << 20, SYSTEM_EXCEPTIONS = 14 };

extern const uint32_t pb_data_image[];
extern uint32_t pb_data_start[], pb_data_end[], pb_bss_start[], pb_bss_end[];

void pb_reset(void) {
    __asm__ volatile("msr msplim, %0" : : "r"(pb_stack_limit));
    const uint32_t *from = pb_data_image;
    for (volatile uint32_t *to = pb_data_start; to < pb_data_end; to++)
        *to = *from++;
    for (volatile uint32_t *to = pb_bss_start; to < pb_bss_end; to++)
        *to = 0;
    __asm__ volatile("dsb; isb" ::: "memory"); /* some of what was copied is code */
    main();
    pb_hal_exit();
}

static void write_hex(char digits[8], uint32_t value) {
    for (int i = 7; i >= 0; i--, value >>= 4)
        digits[i] = "0123456789abcdef"[value & 15];
}

__attribute__((used)) void pb_report_fault(const uint32_t *frame) {
    static char message[] = "the core faulted at 0x????????, with CFSR 0x????????";
    enum { PC_DIGITS = 22, CFSR_DIGITS = 44, STACKED_PC = 6 };
    if (CFSR & CFSR_STKOF || frame <= pb_stack_limit)
        pb_fail("the stack overflowed");
    if (frame + STACKED_PC < pb_stack_top)
        write_hex(message + PC_DIGITS, frame[STACKED_PC]);
    write_hex(message + CFSR_DIGITS, CFSR);
    pb_fail(message);
}

/* The stack may be full, and nothing returns from here, so the report starts it afresh. */
__attribute__((naked)) static void fault(void) {
    __asm__("mov r0, sp\n"
            "movw r1, #:lower16:pb_stack_top\n"
            "movt r1, #:upper16:pb_stack_top\n"
            "mov sp, r1\n"
            "b pb_report_fault");
}

/* No interrupt is ever enabled, so the table ends with the core's own exceptions. */
__extension__ __attribute__((used, section(".vectors"))) static const struct {
    uint32_t *stack;
    void (*reset)(void), (*exceptions[SYSTEM_EXCEPTIONS])(void);
} vectors = {pb_stack_top, pb_reset, {[0 ... SYSTEM_EXCEPTIONS - 1] = fault}};
