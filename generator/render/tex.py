"""Writes text and mathematics as LaTeX."""

import unicodedata
from collections.abc import Callable

from chainmark.grader.text.document import Grid, Item, Maths, Ratio, Words, is_number
from chainmark.grader.text.markup import COMMANDS

_TEXT = str.maketrans(
    {
        **{character: "\\" + character for character in "#$%&_{}"},
        **{character: "{" + character + "}" for character in "[]*"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "-": "-{}", ",": ",{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\textquotedbl{}"},
        **{"`": r"\textasciigrave{}", "'": r"\textquotesingle{}", "\n": " ", "\r": " "},
        **{symbol: rf"\ensuremath{{\{name}}}" for name, symbol in COMMANDS.items() if symbol in "≥≤≠≈→∞∈"},
        **{"−": r"\ensuremath{-}"} | {chr(0x2080 + digit): rf"\textsubscript{{{digit}}}" for digit in range(10)},
    }
)
_MATHS = str.maketrans(
    {**{symbol: f"\\{name} " for name, symbol in reversed(COMMANDS.items())}, "−": "-", "[": r"\lbrack "}
)
_COMBINING = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328"
_ACCENTS = dict(zip(_COMBINING, "`'^~=u.\"rHvdck", strict=True))
_BELOW = "\u0323\u0327\u0328"
_T1_EXTRAS = "ĐđıŁłŊŋŒœ–—‘’“”…€"


def text(words: str) -> str:
    return words.translate(_TEXT)


def write(item: Item, escape: Callable[[str], str] = text) -> str:
    if isinstance(item, str):
        return item.replace(",", "{,}").translate(_MATHS) if is_number(item) else item.translate(_MATHS)
    if isinstance(item, Maths):
        inside = " ".join([write(part, escape) for part in item.items])
        stretch = item.items[:1] == ("(",) and item.items[-1:] == (")",) and len(item.items) == 3
        return f"\\left{inside[:-1]}\\right)" if stretch else inside
    if isinstance(item, Grid):
        lines = [" & ".join([write(x, escape) for x in row]) for row in item.rows]
        rows = (r" \\[4pt] " if any(r"\frac" in line for line in lines) else r" \\ ").join(lines)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if isinstance(item, Ratio):
        return rf"\frac{{{write(item.top, escape)}}}{{{write(item.bottom, escape)}}}"
    if isinstance(item, Words):
        return rf"\text{{{escape(item.text)}}}"
    scripts = [
        f"{mark}{{{write(part, escape)}}}" for mark, part in (("_", item.sub), ("^", item.sup)) if part is not None
    ]
    base = write(item.base, escape)
    return (base if isinstance(item.base, str) else f"{{{base}}}") + "".join(scripts)


def _built(character: str) -> str | None:
    """Return a way to build a character from accents or as a symbol, if there is one."""
    built, *accents = list(unicodedata.normalize("NFD", character))
    if built.isascii() and all(accent in _ACCENTS for accent in accents):
        for accent in sorted(accents, key=lambda accent: accent in _BELOW):
            built = f"\\{_ACCENTS[accent]}{{{built}}}"
        return built
    if ord(character) in _MATHS:
        return rf"\ensuremath{{{character.translate(_MATHS)}}}"
    return None


def beyond_pdflatex(words: str) -> dict[str, str | None]:
    """Return the characters that pdflatex lacks, each with a way to build it if there is one."""
    return {
        character: _built(character)
        for character in sorted(set(words))
        if ord(character) > 0xFF and character not in _T1_EXTRAS and ord(character) not in _TEXT
    }
