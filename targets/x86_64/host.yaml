description: The computer that runs pairbench
driver: local
sources: [targets/linux/hal.c]
