description: What a nightly run watches, on this computer and on an emulated Cortex-M33
curves: [bn254, bls12-381, bls12-461, kss16-339, kss18-508]
levels: [tuned, asm]
ops: [pairing, miller_loop, final_exp, g1_mul, g2_mul]
also:
  - curves: [bn254]
    levels: [small, asm]
    targets: [qemu-m33]
    ops: [pairing]
