title: Faster Final Exponentiation on the KSS18 Curve
citation: Shiping Cai, Zhi Hu and Chang-An Zhao, 2021.
platform: RELIC on an Intel Core i7-8550U at 1.80 GHz.
level: tuned
errata:
  - The paper omits u; -2^85 - 2^31 - 2^26 + 2^6 gives primes of the printed sizes.
  - >-
    Algorithm 1 gives 3(u/7)^2 times the stated exponent, once the conjugations in steps 10, 19 and
    24 are dropped.

mapping:
  - when: {operation: [final_exp, final_exp_hard], variant: guzman_trampe}
    method: vectorial
    note: The paper gives only the cost of this chain; ours is another for the same exponent.
  - {when: {operation: [final_exp, final_exp_hard], variant: cai}, method: cai}
  - {when: {operation: final_exp_hard, metric: fp18_mul}, measure: chain_mul}
  - {when: {operation: final_exp_hard, metric: cyclotomic_sqr}, measure: chain_sqr}
  - when: {metric: frobenius}
    measure: fp18_frobenius
    cause: The paper counts p-th powers; we count maps, whatever their power.
  - {when: {metric: conjugation}, why_not: Conjugations have no counter.}
  - {when: {metric: time_reduction}, measure: time, compare: reduction}

tables:
  - table: "1"
    caption: Cost of the final exponentiation
    errata:
      - The easy part is charged one product; (p^9 - 1)(p^3 + 1) takes two.
    curve: KSS18-676
    mapping:
      - {when: {operation: final_exp_easy, metric: fp18_mul}, cause: See the erratum.}
    columns:
      - {operation: final_exp_easy, metric: fp18_inv, unit: count}
      - {operation: final_exp_easy, metric: fp18_mul, unit: count}
      - {operation: final_exp_easy, metric: frobenius, unit: count}
      - {operation: final_exp_easy, metric: conjugation, unit: count}
      - {operation: final_exp_hard, metric: exp_by_u, unit: count}
      - {operation: final_exp_hard, metric: fp18_mul, unit: count}
      - {operation: final_exp_hard, metric: cyclotomic_sqr, unit: count}
      - {operation: final_exp_hard, metric: frobenius, unit: count}
      - {operation: final_exp, platform: Intel Core i7-8550U 1.80 GHz, metric: cycles, unit: kcycles}
      - {operation: final_exp, platform: Intel Core i7-8550U 1.80 GHz, metric: time, unit: ms}
    rows:
      - {variant: guzman_trampe, values: [1, 1, 9, 1, 7, 53, 6, 35, 12982, 6.52]}
      - {variant: cai, values: [1, 1, 9, 1, 7, 24, 11, 9, 11849, 5.95]}

  - table: "text 4"
    caption: The saving
    curve: KSS18-676
    operation: final_exp
    variant: cai vs guzman_trampe
    platform: Intel Core i7-8550U 1.80 GHz
    unit: "%"
    rows:
      - {values: {time_reduction: 8.74}}

claims:
  - claim: Cai's chain saves 8.74% of the final exponentiation
    curve: KSS18-676
    operation: final_exp
    rows: [{variant: cai vs guzman_trampe, metric: time_reduction, unit: "%", values: 8.74}]
