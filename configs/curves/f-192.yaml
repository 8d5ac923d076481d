description: A stand-in of the size of a type F curve in sanchez2013
family: bn
u: 96628818143689
b: 6
xi: 11 + i
