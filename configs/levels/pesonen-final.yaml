description: "pesonen2020 Table 5.1, step 4: compiler optimization"
extends: pesonen-ram
cflags: [-Os]
