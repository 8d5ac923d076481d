description: qemu-m33 with an assumed slow flash and a 2 KB cache in its cycle estimates
extends: qemu-m33
flash: {wait_states: 2, line_bytes: 8, cache_bytes: 2048, cache_ways: 2}
