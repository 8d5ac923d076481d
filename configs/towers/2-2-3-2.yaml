description: Fp2, Fp4, Fp12, Fp24
steps: [2, 2, 3, 2]
