description: The best algorithms on generated assembly
extends: tuned
backend: asm
