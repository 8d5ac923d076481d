description: The size of a type D curve in sanchez2013
family: mnt6
u: -226430430
cofactor: 0x2b064bc1d1
a: 0x4ba5846545dcec
b: 0x2182a41163a09fe
beta: -2
xi: 7
