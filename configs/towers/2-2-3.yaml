description: Fp2, Fp4, Fp12, as in pesonen2020
steps: [2, 2, 3]
