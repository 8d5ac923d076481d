description: Fp3, Fp6, Fp18
steps: [3, 2, 3]
