from oracles._tools import STRUCTURES, fixed_vectors, yes_if

CHAINS = STRUCTURES


def agrees(key, sheet, part):
    return key == yes_if(len(fixed_vectors(sheet.T)) == 1)
