description: The size of a type D curve in sanchez2013
family: mnt6
u: -16011682097292243498440169968
cofactor: 0x1fb
a: 0x1e3f7e747b867ef9af696bad54eac1f951952dcbba64d2b6
b: 0x221b38ae110bcef41dfd460a3afbf3dac0d8c0178ed98dcf
xi: 3
