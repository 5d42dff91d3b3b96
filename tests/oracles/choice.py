from oracles._tools import TWO, steady

CHAINS = [TWO]
OPTIONS = [
    "prompt: Choose., options: [{text: Ash, right: steady(Ash) > 0.5, advice: No.},"
    " {text: Elm, right: steady(Elm) > 0.5, advice: No.}]"
]


def agrees(key, sheet, part):
    ash, elm = steady(sheet.T)
    return key == (sheet.options.index("Ash" if ash > elm else "Elm"),)
