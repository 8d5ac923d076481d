title: Performance Evaluation of Optimal Ate Pairing on Low-Cost Single Microprocessor Platform
citation: Mikko Pesonen, thesis, University of Turku, September 2020.
platform: An nRF9160, whose Cortex-M33 runs at 64 MHz.
note: >-
  Our code is not the thesis's: its four steps are levels of ours. Without the board, cycles are
  estimates from an emulator with no wait states, in which code in RAM gains nothing.
level: pesonen-final
errata: u has 63 bits and p has 254. The text gives 64 or 128, and 256.

mapping:
  - {when: {curve: BN254}, tower: 2-2-3}
  - {when: {platform: ""}, level: paper}
  - {when: {platform: "nRF9160*"}, chip: nrf9160, stand_in: qemu-m33}
  - {when: {platform: ["Philips*", "Cortex-M0*", "Raspberry*"]}, why_not: It is quoted from other work.}
  - {when: {variant: initial}, level: pesonen-initial}
  - {when: {variant: optimized_mul}, level: pesonen-umull}
  - {when: {variant: ram_allocation}, level: pesonen-ram}
  - {when: {operation: [g1_scalar_mul, id_signature_sign]}, op: g1_mul}
  - {when: {operation: g2_scalar_mul}, op: g2_mul}
  - {when: {metric: mul_by_xi}, measure: fp2_basis_mul}
  - {when: {metric: time}, measure: 15.625 cycles} # ns at 64 MHz
  - {when: {metric: cycles_reduction}, measure: cycles, compare: reduction}
  - {when: {metric: cycles_saved}, measure: cycles, compare: saving}
  - when: {metric: cache_misses}
    compare: ratio
    against: {measure: cache_hits + cache_misses}
  - when: {metric: [ram, flash]}
    cause: Ours is other code, and an image with the pairing alone.

tables:
  - table: "4.1"
    caption: Costs of the extension fields
    curve: BN254
    unit: count
    mapping:
      - {when: {operation: cyclotomic_add}, op: fp12_add}
      - {when: {operation: cyclotomic_mul}, op: fp12_mul}
      - {when: {operation: cyclotomic_sqr}, method: granger-scott}
      - when: {operation: cyclotomic_sqr}
        cause: Ours takes nine squares in Fp2 and no products.
    rows:
      - {operation: fp2_add, values: {fp_add: 2}}
      - {operation: fp2_sqr, values: {fp_mul: 2, fp_add: 3}}
      - {operation: fp2_inv, values: {fp_mul: 2, fp_sqr: 2, fp_add: 3, fp_inv: 1}}
      - {operation: fp4_add, values: {fp2_add: 2}}
      - {operation: fp4_mul, values: {fp2_mul: 3, mul_by_xi: 1, fp2_add: 5}}
      - {operation: fp4_sqr, values: {fp2_mul: 2, mul_by_xi: 2, fp2_add: 5}}
      - {operation: fp4_inv, values: {fp2_mul: 2, fp2_sqr: 2, mul_by_xi: 1, fp2_add: 2, fp2_inv: 1}}
      - {operation: fp12_add, values: {fp2_add: 6}}
      - {operation: fp12_mul, values: {fp2_mul: 18, mul_by_xi: 8, fp2_add: 60}}
      - {operation: fp12_sqr, values: {fp2_mul: 11, mul_by_xi: 11, fp2_add: 45}}
      - {operation: fp12_inv, values: {fp2_mul: 35, fp2_sqr: 2, mul_by_xi: 22, fp2_add: 70, fp2_inv: 1}}
      - {operation: cyclotomic_add, values: {fp2_add: 6}}
      - {operation: cyclotomic_mul, values: {fp2_mul: 18, mul_by_xi: 8, fp2_add: 60}}
      - {operation: cyclotomic_sqr, values: {fp2_mul: 6, mul_by_xi: 7, fp2_add: 42}}

  - table: "text 4.1"
    caption: Costs in Fp2
    curve: BN254
    unit: count
    mapping:
      - {when: {variant: lazy_reduction}, level: tuned}
      - {when: {metric: int_mul}, measure: fp_mul}
      - {when: {metric: int_add}, measure: fp_add}
      - {when: {metric: reduction}, measure: fp_red}
      - {when: {operation: mul_by_xi}, why_not: The product by xi is not an operation of ours.}
    rows:
      - {operation: fp2_mul, variant: lazy_reduction, values: {int_mul: 3, int_add: 5, reduction: 2}}
      - {operation: mul_by_xi, values: {fp_add: 3}}

  - table: "text 4.4"
    caption: The hard part
    errata:
      - The chain computes 2u(6u^2 + 3u + 1) times the stated exponent.
    curve: BN254
    operation: final_exp_hard
    variant: fuentes_low_memory
    unit: count
    method: low-memory
    mapping:
      - {when: {metric: fp12_sqr}, measure: chain_sqr}
      - {when: {metric: fp12_mul}, measure: chain_mul}
    columns: [{metric: exp_by_u}, {metric: fp12_sqr}, {metric: fp12_mul}]
    rows:
      - {values: [3, 3, 11]}

  - table: "5.1"
    caption: The effect of each optimization
    errata:
      - The product in Fp improves by 52.2%, not 52.5%.
    curve: BN254
    platform: nRF9160 Cortex-M33 64 MHz
    columns:
      - {operation: fp_add, unit: cycles}
      - {operation: fp_mul, unit: cycles}
      - {operation: fp_inv, unit: kcycles}
      - {operation: cyclotomic_sqr, unit: kcycles}
      - {operation: fp12_mul, unit: kcycles}
      - {operation: pairing, unit: kcycles}
    rows:
      - {variant: initial, metric: cycles, values: [260, 4580, 1262, 144, 224, 50768]}
      - {variant: optimized_mul, metric: cycles, values: [270, 2770, 723, 93, 141, 32006]}
      - {variant: ram_allocation, metric: cycles, values: [254, 2270, 595, 80, 120, 27211]}
      - {variant: final, metric: cycles, values: [217, 2190, 552, 76, 115, 25917]}
      - {variant: final vs initial, metric: cycles_reduction, unit: "%", values: [16.5, 52.5, 56.3, 47.2, 48.7, 48.9]}

  - table: "5.2"
    caption: Other operations
    errata:
      - Every time is 5 to 13 ms above its cycles at 64 MHz.
    curve: BN254
    variant: final
    platform: nRF9160 Cortex-M33 64 MHz
    columns:
      - {operation: g1_scalar_mul}
      - {operation: g2_scalar_mul}
      - {operation: gt_exp}
      - {operation: pairing_product}
      - {operation: pairing_quotient}
      - {operation: ibe_encapsulate}
      - {operation: ibe_decapsulate}
    rows:
      - {metric: cycles, unit: kcycles, values: [8086, 19367, 39189, 35471, 40998, 63964, 35581]}
      - {metric: time, unit: ms, values: [131, 310, 623, 565, 651, 1012, 567]}

  - table: "5.3"
    caption: The pairing library
    curve: BN254
    operation: pairing
    variant: final
    platform: nRF9160 Cortex-M33 64 MHz
    columns:
      - {metric: cycles, unit: kcycles}
      - {metric: cache_misses, unit: "%"}
      - {metric: time, unit: ms}
      - {metric: ram, unit: bytes}
      - {metric: flash, unit: bytes}
    rows:
      - {values: [25917, 0.45, 410, 5386, 15946]}

  - table: "5.4"
    caption: Embedded pairings on BN254
    curve: BN254
    operation: pairing
    columns:
      - {metric: cycles, unit: kcycles}
      - {metric: time, unit: ms}
      - {metric: ram, unit: bytes}
      - {metric: flash, unit: bytes}
    rows:
      - {variant: devegili, platform: Philips HiPerSmart 36 MHz, values: [90462, 2513, 16000, ~]}
      - {variant: unterluggauer, platform: Cortex-M0+ 48 MHz, values: [47643, 993, 2828, 18116]}
      - {variant: final, platform: nRF9160 Cortex-M33 64 MHz, values: [25917, 410, 5386, 15946]}
      - {variant: hajny, platform: Raspberry Pi 3 Cortex-A53 1200 MHz, values: [~, 13, ~, ~]}

  - table: "text 5.2"
    caption: Steps of the optimization
    errata:
      - Table 5.1 credits the placement in RAM with 4.8 Mcycles (15.0%), not 4 (12%).
    curve: BN254
    platform: nRF9160 Cortex-M33 64 MHz
    mapping:
      - when: {operation: "int_mul*"}
        why_not: We measure the product with its reduction, and RAM for a whole operation.
    rows:
      - {operation: int_mul_256, variant: initial, unit: cycles, values: {cycles: 2380}}
      - {operation: int_mul_256, variant: optimized_mul, unit: cycles, values: {cycles: 1400}}
      - {operation: int_mul_256, variant: optimized_mul vs initial, unit: "%", values: {cycles_reduction: 41}}
      - {operation: int_mul_and_reduction, variant: ram_allocation, unit: bytes, values: {ram: 3170}}
      - {operation: pairing, variant: ram_allocation vs optimized_mul, unit: Mcycles, values: {cycles_saved: 4}}
      - {operation: pairing, variant: ram_allocation vs optimized_mul, unit: "%", values: {cycles_reduction: 12}}

  - table: "text 5.3"
    caption: Estimates for a signature
    curve: BN254
    variant: estimate
    platform: nRF9160 Cortex-M33 64 MHz
    unit: ms
    mapping:
      - {when: {operation: id_signature_verify}, op: pairing, measure: 31.25 cycles} # two pairings
    rows:
      - {operation: id_signature_sign, values: {time: 131}}
      - {operation: id_signature_verify, values: {time: 820}}

  - table: "abstract"
    caption: The headline figures
    curve: BN254
    operation: pairing
    variant: final
    platform: nRF9160 Cortex-M33 64 MHz
    columns: [{metric: cycles, unit: Mcycles}, {metric: time, unit: ms}]
    rows:
      - {values: [26, 410]}

claims:
  - claim: The four steps save 48.9% of a pairing on the Cortex-M33
    curve: BN254
    operation: pairing
    platform: nRF9160 Cortex-M33 64 MHz
    rows: [{variant: final vs initial, metric: cycles_reduction, unit: "%", values: 48.9}]
