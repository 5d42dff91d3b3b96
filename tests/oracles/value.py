from oracles._tools import COUNTED

CHAINS = [COUNTED]
OPTIONS = [
    "prompt: Find the income., answer: '7 * state(3, Elm)'",
    "prompt: Find the fall., answer: '(state(0, Ash) - state(3, Ash)) / state(0, Ash)'",
]


def agrees(key, sheet, part):
    ash, elm = sheet.T**3 * sheet.start
    return key == (7 * elm if "income" in sheet.prompt else 1 - ash / sheet.start[0])
