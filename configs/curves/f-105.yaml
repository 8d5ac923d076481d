description: A stand-in of the size of a type F curve in sanchez2013
family: bn
u: -27397643
b: 3
xi: 2 + i
