/* The counters of the counting twin. */
#include "base.h"
#include "bench/driver.h"

#if PB_COUNTING
enum { MAX_COUNTERS = 128 };

static struct {
    const char *name;
    uint64_t value;
} counters[MAX_COUNTERS];
static int used;

uint64_t *pb_counter(const char *name) {
    int i = 0;
    while (i < used && strcmp(counters[i].name, name))
        i++;
    if (i == MAX_COUNTERS)
        pb_fail("there are too many different counters");
    if (i == used)
        counters[used++].name = name;
    return &counters[i].value;
}

void pb_counters_start(void) {
    for (int i = 0; i < used; i++)
        counters[i].value = 0;
}

void pb_counters_stop(void) {
    for (int i = 0; i < used; i++)
        if (counters[i].value)
            pb_report_metric(counters[i].name, counters[i].value);
}
#endif
