from oracles._tools import TWO_ENDS, absorbing, hitting

CHAINS = [TWO_ENDS]


def agrees(key, sheet, part):
    ends = dict.fromkeys(absorbing(sheet.T), 0) | {part.to: 1}
    return key == hitting(sheet.T, ends, per_step=0)[part.source]
