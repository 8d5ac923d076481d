description: The BN curve of Ethereum (EIP-196, EIP-197)
family: bn
u: 4965661367192848881
b: 3
xi: 9 + i
g1: [1, 2]
security: 100 # Barbulescu and Duquesne 2019
