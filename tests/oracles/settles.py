from oracles._tools import STRUCTURES, yes_if

CHAINS = STRUCTURES


def agrees(key, sheet, part):
    far_on = sheet.T.evalf(30) ** 4096
    return key == yes_if((sheet.T * far_on - far_on).norm() < 1e-15)
