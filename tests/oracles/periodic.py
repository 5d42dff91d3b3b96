import sympy

from oracles._tools import STRUCTURES, yes_if

CHAINS = STRUCTURES


def agrees(key, sheet, part):
    powers = {n: sheet.T**n for n in range(1, 13)}
    returns = [[n for n, power in powers.items() if power[state, state]] for state in range(sheet.T.rows)]
    return key == yes_if(any(sympy.gcd(times) > 1 for times in returns))
