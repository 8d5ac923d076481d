description: "pesonen2020 Table 5.1, step 1: 16-bit multiplies, no compiler optimization"
extends: paper
cortex_m_only: true
backend: asm
multiplier: 16-bit
coordinates: jacobian
cflags: [-O0]
use:
  fp_inv: fermat
  cyclotomic_sqr: granger-scott
  exp_by_u: low-memory
  miller_loop: projective
  final_exp: {bn: low-memory}
