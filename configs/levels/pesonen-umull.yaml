description: "pesonen2020 Table 5.1, step 2: multiplies by UMULL"
extends: pesonen-initial
multiplier: umull
