description: A Raspberry Pi 2 or later with a 32-bit system, over SSH
extends: raspberry-pi
isa: thumb2
limb_bits: 32
cc: arm-linux-gnueabihf-gcc
cflags: [-march=armv7-a+fp, -mthumb]
