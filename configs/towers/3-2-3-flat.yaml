description: Fp18 of khandaker2019 chapter 7, whose moduli lie in Fp and Fp3; field operations only
steps:
  - degree: 3
  - {degree: 2, nonresidue: -1}
  - {degree: 3, nonresidue: [0, 1]}
