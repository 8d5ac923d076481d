description: The size of a type G curve in sanchez2013
family: freeman
u: 1183822
cofactor: 0x24e22eec7
a: 0x71247196b32a8e37e71eb
b: 0x2481541d4b7cf5bad0ffb6
xi: -1
