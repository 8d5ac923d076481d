/* QEMU's mps2-an505, held to the nRF9160's sizes. */
MEMORY {
    FLASH (rx) : ORIGIN = 0x10000000, LENGTH = 1M
    RAM (rwx) : ORIGIN = 0x38000000, LENGTH = 256K
}
INCLUDE targets/cortex-m33/sections.ld
