description: The papers' algorithms on GMP
extends: paper
backend: gmp
use:
  fp_inv: gmp
