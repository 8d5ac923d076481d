/* What startup.c and sections.ld give to a chip's HAL.
 *
 * The HAL defines main, and all of bench/driver.h's pb_hal_* but the arena and pb_hal_stack_use.
 * A fault ends the reply through pb_fail, so pb_hal_write, pb_hal_flush and pb_hal_exit must also
 * work in a fault handler. */
#ifndef PB_FIRMWARE_H
#define PB_FIRMWARE_H

#include "bench/driver.h"

#define PB_REGISTER(address) (*(volatile uint32_t *)(address))

extern uint32_t pb_stack_limit[], pb_stack_top[];

int main(void);

#endif
