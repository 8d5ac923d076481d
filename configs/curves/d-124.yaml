description: The size of a type D curve in sanchez2013
family: mnt6
u: -2202941387848489593
cofactor: 0x1
a: 0x410ef6ffc0491f91b217fef111d7ee9
b: 0x56be9eaa55b6d4c242caa9416d1fe8c
beta: -2
xi: 2
