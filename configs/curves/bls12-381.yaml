description: The curve of Zcash, Ethereum (EIP-2537) and the CFRG draft
family: bls12
u: -2^63 - 2^62 - 2^60 - 2^57 - 2^48 - 2^16
b: 4
xi: 1 + i
security: 126 # Guillevic, Masson and Thome 2020
