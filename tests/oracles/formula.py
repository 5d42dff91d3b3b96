from oracles._tools import COUNTED, RATIONAL

CHAINS = [*RATIONAL, COUNTED]


def agrees(key, sheet, part):
    return all(sum(c * base**n for base, c in key) == (sheet.T**n * sheet.start)[part.of] for n in range(1, 8))
