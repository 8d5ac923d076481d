description: The 64-bit Raspberry Pi's binaries under QEMU, with exact instruction counts
extends: raspberry-pi
driver: local
emulator: [qemu-aarch64, -cpu, cortex-a72]
