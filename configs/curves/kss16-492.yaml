description: khandaker2019 chapter 6
family: kss16
u: 1266366845779935
a: 17
