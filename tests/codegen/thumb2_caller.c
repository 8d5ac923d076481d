/* Calls kernels on the cases that standard input holds, and writes each back as it is afterwards. */
#include <stdio.h>

#include "field/portable.c"

#include "generated/kernels.h" /* pb_p, and the array `kernels` */

enum { ARGUMENTS = 4 };

/* An argument is the number of an array, or else `value`. */
static struct {
    uint32_t kernel, arguments[ARGUMENTS], value, damage, arrays[ARGUMENTS][PB_WIDE_LIMBS + 1];
} c;

/* Returns 0 if the kernel kept the registers that it must. */
__attribute__((naked)) static uint32_t watched(const uintptr_t *arguments, void (*kernel)(void)) {
    __asm__("push {r3-r11, lr}\n"
            ".irp n, 4, 5, 6, 7, 8, 9, 10, 11\n mov r\\n, #77 + \\n\n .endr\n"
            "mov r12, r1\n ldm r0, {r0-r3}\n blx r12\n mov r0, #0\n"
            ".irp n, 4, 5, 6, 7, 8, 9, 10, 11\n eor r\\n, #77 + \\n\n orr r0, r\\n\n .endr\n"
            "pop {r3-r11, pc}");
}

int main(void) {
    while (fread(&c, sizeof c, 1, stdin)) {
        uintptr_t arguments[ARGUMENTS];
        for (int i = 0; i < ARGUMENTS; i++)
            arguments[i] =
                c.arguments[i] < ARGUMENTS ? (uintptr_t)c.arrays[c.arguments[i]] : c.value;
        c.damage = watched(arguments, kernels[c.kernel]);
        fwrite(&c, sizeof c, 1, stdout);
    }
}
