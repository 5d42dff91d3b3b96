from oracles._tools import TWO, steady

CHAINS = [TWO]
OPTIONS = ["prompt: Comment., answer: 'It tends to {fraction(steady(Ash))}.'"]


def agrees(key, sheet, part):
    return key == f"It tends to {steady(sheet.T)[0]}."
