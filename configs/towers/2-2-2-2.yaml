description: Fp2, Fp4, Fp8, Fp16; Type-I of khandaker2019
aliases: [type-i]
steps: [2, 2, 2, 2]
