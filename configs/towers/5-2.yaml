description: Fp5, Fp10, for Freeman curves
steps: [5, 2]
