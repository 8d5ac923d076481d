description: khandaker2019 chapters 4 to 7. Its r is composite, so it is for timing only
family: kss18
u: 23058430092138432950
b: 11
allow_composite_r: true
