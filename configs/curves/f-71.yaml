description: A stand-in of the size of a type F curve in sanchez2013
family: bn
u: -75819
b: 7
xi: 5 + i
