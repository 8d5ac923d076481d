description: Portable C, textbook algorithms
backend: portable
lazy: false
coordinates: affine
cflags: [-O2]
use:
  fp_inv: binary
  quadratic_mul: schoolbook
  quadratic_sqr: schoolbook
  cubic_mul: schoolbook
  cubic_sqr: schoolbook
  polynomial_mul: schoolbook
  cvma_inv: sanada
  cyclotomic_sqr: plain
  exp_by_u: naf
  miller_loop: dense
  final_exp: naive
  multi_pairing: separate
  tate: affine
  multi_tate: affine
  fixed_tate: lines
  fixed_pairing: lines
  g1_mul: binary
  g2_mul: binary
  g2_frobenius: precomputed
  gt_exp: binary
