description: The size of a type D curve in sanchez2013
family: mnt6
u: -150119997102403830148319063412
cofactor: 0xdc3
a: 0x519c62bd5c14d1f6d31375efc881e11884bbfab0a6edb7925
b: 0xcf96c01acafa7954c1725d60c9218c1f033fc44836bccf244
beta: -2
xi: 5
