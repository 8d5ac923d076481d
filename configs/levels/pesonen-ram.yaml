description: "pesonen2020 Table 5.1, step 3: the multiplier and the reduction in RAM"
extends: pesonen-umull
kernels_in_ram: [mul, sqr]
