/* A plugin for QEMU's user mode. It counts the instructions of each call of an operation, from the
 * first one of pb_call_N to its return, so nothing of the driver or the HAL is in a count.
 *
 * Each count goes to the descriptor in the argument fd=N, as eight bytes. With no argument it only
 * shows that it loads. */
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../qemu_plugin.h"

#define OPERATION_PREFIX "pb_call_"

int qemu_plugin_version = API_VERSION;

typedef struct {
    uint64_t start, end, instructions;
    bool in_operation;
} block;

static int output;

static void on_execution(unsigned cpu, void *data) {
    static uint64_t previous_end, return_address, count;
    const block *b = data;
    (void)cpu;
    if (!return_address && b->in_operation) {
        return_address = previous_end; /* a call instruction always ends its block */
        count = 0;
    } else if (return_address && b->start == return_address) {
        return_address = 0;
        if (write(output, &count, sizeof count) != sizeof count)
            abort();
    }
    count += b->instructions;
    previous_end = b->end;
}

static void on_translation(TRANSLATION_PARAMETERS) {
    (void)unused;
    const size_t length = qemu_plugin_tb_n_insns(translation);
    const struct qemu_plugin_insn *first = qemu_plugin_tb_get_insn(translation, 0);
    const struct qemu_plugin_insn *last = qemu_plugin_tb_get_insn(translation, length - 1);
    const char *symbol = qemu_plugin_insn_symbol(first);
    block *b = malloc(sizeof *b); /* lasts as long as the process */
    if (!b)
        abort();
    *b = (block){
        .start = qemu_plugin_insn_vaddr(first),
        .end = qemu_plugin_insn_vaddr(last) + qemu_plugin_insn_size(last),
        .instructions = length,
        .in_operation = symbol && !strncmp(symbol, OPERATION_PREFIX, strlen(OPERATION_PREFIX)),
    };
    qemu_plugin_register_vcpu_tb_exec_cb(translation, on_execution, 0, b);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    (void)info;
    if (argc == 0)
        _exit(EXIT_SUCCESS);
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation, NULL);
    return sscanf(argv[0], "fd=%d", &output) != 1;
}
