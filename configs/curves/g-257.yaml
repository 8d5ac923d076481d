description: The size of a type G curve in sanchez2013
family: freeman
u: 9642915728437530148
cofactor: 0x2261bacf917
a: 0x5711b434a109b8bf2c9b90cebae580abefaa807250d5fd08fe7a1c6d86f533e3
b: 0xd9585f1c94511df8d7a123cd94bd87dacaad50489e6834c6a5dd4820796f2dab
xi: -1
