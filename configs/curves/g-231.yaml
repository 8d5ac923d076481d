description: The size of a type G curve in sanchez2013
family: freeman
u: 102224331604425268
cofactor: 0xc3b
a: 0xc389897705e474d6d5c034526ce2252c41f66bd620386dd0ea0805bda
b: 0x825bb0fa03eda339e3d57836f3416e1d814ef28ec0259e8b46b003d3c
xi: -1
