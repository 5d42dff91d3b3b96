from oracles._tools import STRUCTURES, TWO

CHAINS = [TWO, *STRUCTURES]


def agrees(key, sheet, part):
    return list(key) == sheet.T.charpoly().all_coeffs()
