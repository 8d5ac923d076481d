description: Fp3, Fp6, for MNT6 curves
steps: [3, 2]
