description: A stand-in of the size of a type F curve in sanchez2013
family: bn
u: -2305843009213694911
b: 12
xi: 9 + i
