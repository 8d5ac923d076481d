description: Portable C, the papers' algorithms, every product reduced
extends: baseline
use:
  quadratic_mul: karatsuba
  quadratic_sqr: complex
  cubic_mul: karatsuba
  cubic_sqr: chung-hasan
  polynomial_mul: karatsuba
  miller_loop: pseudo-sparse
  final_exp: {bn: fuentes, bls12: ghammam, bls24: ghammam}
