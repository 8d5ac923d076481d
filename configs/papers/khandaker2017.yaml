title: Efficient Optimal-Ate Pairing on BLS-12 Curve Using Pseudo 8-Sparse Multiplication
citation: Md. Al-Amin Khandaker, Hirotaka Ono, Yuki Nanjo, Takuya Kusaka and Yasuyuki Nogami, 2017.
platform: C and GMP on an Intel Core i5-6500 at 3.20 GHz.
level: gmp

mapping:
  - {when: {operation: precomputation}, op: line_precompute}
  - {when: {operation: [precomputation, "*line*", miller_loop], variant: "pseudo*"}, method: pseudo-sparse}
  - {when: {metric: mul_by_alpha}, measure: basis_mul}
  - {when: {metric: mul_by_beta}, measure: fp2_basis_mul}
  - {when: {metric: speedup}, measure: time, compare: speedup}
  - when: {operation: precomputation}
    cause: We precompute in Fp alone, as khandaker2019 Algorithm 10 does.
  - when: {curve: [BN462, BLS12-461], operation: [miller_loop, pairing], metric: fp_sqr}
    cause: Each of our inversions in Fp2 takes two squares in Fp.
  - when: {curve: [BN462, BLS12-461], operation: [final_exp, pairing], metric: [fp_mul, fp_add, basis_mul, time]}
    cause: >-
      Our final exponentiation takes about half the published products. The reason is not traced.

tables:
  - table: "1"
    caption: Costs in the tower
    errata:
      - The squares' totals are printed as squarings; they are multiplications.
    curve: BLS12-461
    unit: count
    mapping:
      - {when: {metric: fp_sqr}, measure: fp_mul + fp_sqr}
      - {when: {metric: mul_by_gamma}, measure: fp6_basis_mul}
    rows:
      - {operation: fp2_mul, variant: formula, values: {fp_mul: 3, fp_add: 5, mul_by_alpha: 1}}
      - {operation: fp2_mul, variant: total, values: {fp_mul: 3}}
      - {operation: fp6_mul, variant: formula, values: {fp2_mul: 6, fp2_add: 15, mul_by_beta: 2}}
      - {operation: fp6_mul, variant: total, values: {fp_mul: 18}}
      - {operation: fp12_mul, variant: formula, values: {fp6_mul: 3, fp6_add: 5, mul_by_gamma: 1}}
      - {operation: fp12_mul, variant: total, values: {fp_mul: 54}}
      - {operation: fp2_sqr, variant: formula, values: {fp_sqr: 2, fp_add: 3}}
      - {operation: fp2_sqr, variant: total, values: {fp_sqr: 2}}
      - {operation: fp6_sqr, variant: formula, values: {fp2_mul: 2, fp2_sqr: 3, fp2_add: 9, mul_by_beta: 2}}
      - {operation: fp6_sqr, variant: total, values: {fp_sqr: 12}}
      - {operation: fp12_sqr, variant: formula, values: {fp6_mul: 2, fp6_add: 5, mul_by_gamma: 2}}
      - {operation: fp12_sqr, variant: total, values: {fp_sqr: 36}}

  - table: "text 3.1"
    caption: Precomputation for pseudo 8-sparse multiplication
    errata:
      - >-
        Algorithm 2 needs A = 1/(xP yP) in step 1 and D = B^2 in step 4. Its cost is quoted in Fp4,
        which this tower lacks.
    curve: BLS12-461
    operation: precomputation
    variant: pseudo_8_sparse
    unit: count
    mapping:
      - {when: {metric: "fp4_*"}, why_not: This tower has no Fp4.}
    rows:
      - {values: {fp_mul: 21, fp_sqr: 2, fp_inv: 1, fp4_mul: 2, fp4_sqr: 2}}

  - table: "4"
    caption: Parameters
    errata:
      - Bit lengths are labelled as floor(log2). The size of p^k is printed as k times that of p.
    operation: parameters
    columns:
      - {metric: u_weight, unit: count}
      - {metric: u_bits, unit: bits}
      - {metric: p_bits, unit: bits}
      - {metric: r_bits, unit: bits}
      - {metric: pk_bits, unit: bits}
    rows:
      - {curve: BLS12-461, values: [3, 77, 461, 308, 5532]}
      - {curve: BN462, values: [4, 115, 462, 462, 5535]}

  - table: "5"
    caption: Times
    errata:
      - >-
        The same work on the same CPU is reported three ways. Miller loop and final exponentiation
        on BLS12-461 take 4.91 and 12.03 ms in khandaker2019 Tables 8.9 and 8.11, 9.93 and 37.05 in
        its Table 10.5, and 4.79 and 18.88 in khandaker2017 Table 5. The final exponentiation on
        BN462 takes 11.65 ms in the first and 20.63 in the others.
    variant: pseudo_8_sparse
    platform: Intel Core i5-6500 3.20 GHz
    metric: time
    unit: ms
    columns: [{operation: miller_loop}, {operation: final_exp}, {operation: pairing}]
    rows:
      - {curve: BN462, values: [7.53, 20.63, 28.16]}
      - {curve: BLS12-461, values: [4.79, 18.88, 23.67]}

  - table: "6"
    caption: Operations in Fp
    errata:
      - The BLS12 products sum to 32826, not 32780.
    variant: pseudo_8_sparse
    unit: count
    mapping:
      - {when: {metric: fp_mul}, measure: fp_mul + fp_mul_small, note: Products by a word are included.}
    columns:
      - {metric: fp_mul}
      - {metric: fp_sqr}
      - {metric: fp_add}
      - {metric: basis_mul}
      - {metric: fp_inv}
    rows:
      - {curve: BN462, operation: miller_loop, values: [10957, 157, 35424, 3132, 125]}
      - {curve: BN462, operation: final_exp, values: [29445, 25, 126308, 9808, 1]}
      - {curve: BN462, operation: pairing, values: [40402, 182, 161732, 12940, 126]}
      - {curve: BLS12-461, operation: miller_loop, values: [7089, 113, 23062, 2030, 80]}
      - {curve: BLS12-461, operation: final_exp, values: [25737, 25, 111370, 8572, 1]}
      - {curve: BLS12-461, operation: pairing, values: [32780, 138, 134432, 10602, 81]}

claims:
  - claim: BLS12 beats BN at the 128-bit level
    operation: pairing
    metric: speedup
    unit: x
    against: {our_curve: bn462}
    rows: [{curve: BLS12-461, variant: vs BN462, values: 1.19, above: 1}]
