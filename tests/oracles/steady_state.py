from oracles._tools import one_or_all, steady

OPTIONS = ["", "of: random"]


def agrees(key, sheet, part):
    return key == one_or_all(steady(sheet.T), part.of)
