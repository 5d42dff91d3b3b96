"""Word's automatic numbering, so that a teacher who adds or cuts a part has the rest lettered again."""

from chainmark.generator.render.word.house_style import PageStyle, twips

_BOLD = "<w:rPr><w:b/></w:rPr>"
_LEVELS = {
    "questions": (("decimal", "%1.", 1, _BOLD), ("lowerLetter", "(%2)", 2, "")),
    "options": (("upperLetter", "%1", 3, _BOLD),),
    "options in a table": (("upperLetter", "%1", 1, _BOLD),),
    "bullets": (("bullet", "•", 2, ""), ("bullet", "•", 3, "")),
}
"""For each level of each kind of list: how it counts, its label, its indent in steps, and the label's look."""


def item_of(number: int, level: int = 0) -> str:
    """Return the properties that make a paragraph an item of a list."""
    return f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{number}"/></w:numPr>'


def _definition(place: int, kind: str, page: PageStyle) -> str:
    levels = "".join(
        f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{counting}"/><w:lvlText w:val="{label}"/>'
        f'<w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{twips(steps * page.step)}" w:hanging="{twips(page.step)}"/>'
        f"</w:pPr>{look}</w:lvl>"
        for level, (counting, label, steps, look) in enumerate(_LEVELS[kind])
    )
    return f'<w:abstractNum w:abstractNumId="{place}"><w:multiLevelType w:val="multilevel"/>{levels}</w:abstractNum>'


class WordLists:
    """The lists of one file."""

    def __init__(self) -> None:
        self._kinds: dict[tuple[str, PageStyle], int] = {}
        self._lists: list[str] = []

    def start(self, kind: str, page: PageStyle, first: int = 1) -> int:
        """Begin a list that counts from `first`, and return its number."""
        definition = self._kinds.setdefault((kind, page), len(self._kinds))
        number = len(self._lists) + 1
        self._lists.append(
            f'<w:num w:numId="{number}"><w:abstractNumId w:val="{definition}"/>'
            f'<w:lvlOverride w:ilvl="0"><w:startOverride w:val="{first}"/></w:lvlOverride></w:num>'
        )
        return number

    def xml(self) -> str:
        return "".join([*(_definition(place, *key) for key, place in self._kinds.items()), *self._lists])
