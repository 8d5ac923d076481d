description: Fp2, Fp6, Fp12, as in khandaker2017 and most libraries
steps: [2, 3, 2]
