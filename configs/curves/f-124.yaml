description: A stand-in of the size of a type F curve in sanchez2013
family: bn
u: 737219505
b: 3
xi: 4 + i
