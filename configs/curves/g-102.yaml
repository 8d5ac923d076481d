description: The size of a type G curve in sanchez2013
family: freeman
u: 17997304
cofactor: 0xd03
a: 0x75648e6f257589712a2bd5201
b: 0x14d15169b635ef0291684027fd
xi: -1
