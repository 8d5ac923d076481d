description: bn462 with the b and xi of the CFRG draft on pairing-friendly curves
family: bn
u: 2^114 + 2^101 - 2^14 - 1
b: 5
xi: 2 + i
security: 128 # Barbulescu and Duquesne 2019
