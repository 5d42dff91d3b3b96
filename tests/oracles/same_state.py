from oracles._tools import STARTS, chance

CHAINS = STARTS
OPTIONS = ["", "of: random"]


def agrees(key, sheet, part):
    def same(states):
        return states[part.steps] == states[-1] and part.of in (None, states[-1])

    return key == chance(sheet.T, sheet.start, part.steps + part.gap, same)
