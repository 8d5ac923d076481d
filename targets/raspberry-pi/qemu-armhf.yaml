description: The 32-bit Raspberry Pi's binaries under QEMU, with exact instruction counts
extends: raspberry-pi-armhf
driver: local
emulator: [qemu-arm, -cpu, cortex-a7]
