description: The size of a type D curve in sanchez2013
family: mnt6
u: 23857
cofactor: 0x9d5f
a: 0x7f870e68
b: 0x7ccde409
xi: 2
