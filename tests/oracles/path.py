from oracles._tools import certainly, chance

OPTIONS = ["", "path: [Ash, Elm, Elm]"]


def agrees(key, sheet, part):
    return key == chance(sheet.T, certainly(sheet, part.path[0]), part.steps, lambda states: states == part.path)
