from sympy import symbols

x = symbols("x", real=True)

MEANINGS = {"chain-rule-example": {"x": x}}
