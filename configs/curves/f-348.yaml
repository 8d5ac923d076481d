description: A stand-in of the size of a type F curve in sanchez2013
family: bn
u: -53122254563481518349725787
b: 5
xi: 2 + i
