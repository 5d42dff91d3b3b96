from oracles._tools import THREE, TWO_ENDS, absorbing, hitting

CHAINS = [THREE + ", structure: absorbing", TWO_ENDS]


def agrees(key, sheet, part):
    return key == hitting(sheet.T, dict.fromkeys(absorbing(sheet.T), 0), per_step=1)[part.source]
