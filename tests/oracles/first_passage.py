from oracles._tools import hitting

OPTIONS = ["from: Ash, to: Elm", "from: Elm, to: Elm"]


def agrees(key, sheet, part):
    return key == hitting(sheet.T, {part.to: 0}, per_step=1)[part.source]
