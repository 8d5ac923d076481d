description: khandaker2019 chapter 3
family: kss18
u: -2^64 - 2^51 + 2^46 + 2^12
b: 2
