description: The size of a type G curve in sanchez2013
family: freeman
u: 1454356486
cofactor: 0x4f7
a: 0x528dde14ef93eafd2071680072fe9666
b: 0x35f9e2abd54461bfdf804b892deec396
xi: -1
