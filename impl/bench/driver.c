#include "bench/driver.h"

#include <string.h>

#define REQUEST_MAGIC 0x31514250u /* "PBQ1" */

enum { MAX_NAME = 127, MAX_INPUTS = 64 };
enum { WARM_UP = 1, MEASURE_STACK = 2 };

#if PB_COUNTING
#define START pb_counters_start
#define STOP pb_counters_stop
#else
#define START pb_hal_start
#define STOP pb_hal_stop
#endif

static size_t allocated;

static uint32_t read_word(void) {
    uint8_t b[4];
    pb_hal_read(b, sizeof b);
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

/* A record is a tag, a length of two bytes, and that many bytes: here, two pieces. */
static void write_record(char tag, const void *first, size_t size, const char *text) {
    size_t length = size + strlen(text);
    const uint8_t header[3] = {(uint8_t)tag, (uint8_t)length, (uint8_t)(length >> 8)};
    pb_hal_write(header, sizeof header);
    pb_hal_write(first, size);
    pb_hal_write(text, length - size);
}

static void write_text(char tag, const char *text) {
    write_record(tag, "", 0, text);
}

static void end_reply(void) {
    write_text('E', "");
    pb_hal_flush();
}

static _Noreturn void give_up(char tag, const char *message) {
    write_text(tag, message);
    end_reply();
    pb_hal_exit();
}

void pb_fail(const char *message) {
    give_up('X', message);
}

void pb_read_integer(uint8_t *bytes, size_t size) {
    pb_hal_read(bytes, size);
}

void pb_write_integer(const uint8_t *bytes, size_t size) {
    write_record('I', bytes, size, "");
}

void pb_report_metric(const char *name, uint64_t value) {
    uint8_t bytes[8];
    for (int i = 0; i < 8; i++, value >>= 8)
        bytes[i] = (uint8_t)value;
    write_record('M', bytes, sizeof bytes, name);
}

void pb_report_note(const char *key, const char *value) {
    write_record('N', key, strlen(key) + 1, value);
}

void *pb_allocate(size_t size) {
    size_t units = size / sizeof(max_align_t) + 1;
    if (units > pb_hal_arena_size / sizeof(max_align_t) - allocated)
        give_up('U', "the inputs do not fit in the target's memory");
    allocated += units;
    return memset(&pb_hal_arena[allocated - units], 0, size);
}

#if PB_MEASURE_IDLE && defined(__thumb__)
/* Its cost is subtracted, so it must be a bare return even without optimization. */
__attribute__((naked)) void pb_do_nothing(void *slot __attribute__((unused))) {
    __asm__("bx lr");
}
#else
void pb_do_nothing(void *slot) {
    (void)slot;
}
#endif

static const pb_operation *read_operation(void) {
    char name[MAX_NAME + 1] = "";
    if (read_word() != REQUEST_MAGIC)
        pb_fail("the request is damaged");
    uint32_t length = read_word();
    if (length > MAX_NAME)
        pb_fail("the operation's name is too long");
    pb_hal_read(name, length);
    for (const pb_operation *operation = pb_operations; operation->name; operation++)
        if (!strcmp(operation->name, name))
            return operation;
    pb_fail("this build lacks the operation");
}

/* With PB_MEASURE_IDLE this same code first measures an empty call, for the HAL to subtract. */
__attribute__((noinline)) static void measure(void (*call)(void *), void **slots, uint32_t inputs,
                                              uint32_t repeats) {
    START();
    for (uint32_t pass = 0; pass < repeats; pass++)
        for (uint32_t i = 0; i < inputs; i++)
            call(slots[i]);
    STOP();
}

void pb_serve(void) {
    const pb_operation *operation = read_operation();
    const uint32_t inputs = read_word();
    const uint32_t repeats = read_word();
    const uint32_t flags = read_word();
    write_text('B', pb_build_id);
    const char *unsupported = pb_hal_unsupported();
    if (unsupported)
        give_up('U', unsupported);
    if (inputs < 1 || inputs > MAX_INPUTS)
        pb_fail("the request has too few or too many inputs");

    allocated = 0;
    void **slots = pb_allocate(inputs * sizeof *slots);
    for (uint32_t i = 0; i < inputs; i++)
        slots[i] = operation->read();

    /* Through a volatile, so that not even link-time optimization can fold the calls away. */
    void (*volatile opaque)(void *) = operation->call;
    void (*call)(void *) = opaque;
    if (flags & WARM_UP)
        call(slots[0]);
#if PB_MEASURE_IDLE
    opaque = pb_do_nothing;
    measure(opaque, slots, inputs, repeats);
#endif
    measure(call, slots, inputs, repeats);

    for (uint32_t i = 0; i < inputs; i++) {
        if (flags & MEASURE_STACK) {
            size_t idle = pb_hal_stack_use(pb_do_nothing, slots[i]);
            size_t used = pb_hal_stack_use(call, slots[i]);
            pb_report_metric("stack", used > idle ? used - idle : 0);
        }
        operation->write(slots[i]);
        write_text('O', "");
    }
    end_reply();
}
