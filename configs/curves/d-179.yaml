description: The size of a type D curve in sanchez2013
family: mnt6
u: 411147548681410092414514135
cofactor: 0x13632bd
a: 0x2a38461daa38916423f6462cf84e41108abec95436730
b: 0x12a4696fcdae3e69c794b376dcd36117c5fab24eeb629
xi: 2
