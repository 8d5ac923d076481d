description: Fp4 in a normal basis (CVMA), Fp8, Fp16; Type-II of khandaker2019, for p = 2 or 3 mod 5
aliases: [type-ii]
steps:
  - {degree: 4, modulus: [1, 1, 1, 1], basis: [1, 2, 3, 4], formulas: cvma}
  - {degree: 2, nonresidue: [-1, 1]}
  - 2
