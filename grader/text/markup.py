"""Builds documents from sentences such as "Find $s_{n}$.", for kinds and for the authors of banks alike.

Between dollar signs stands a small part of TeX. `{name}` is replaced by the value of that name, and a value is
never parsed, so users' text stays text. Each sentence is compiled once.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.document import Display, Grid, Indexed, Item, Maths, Paragraph, Ratio, Words

Builder = Callable[[Mapping[str, Any]], Item]

COMMANDS = {
    "alpha": "α", "beta": "β", "lambda": "λ", "mu": "μ", "pi": "π", "theta": "θ", "times": "×", "cdot": "⋅",
    "approx": "≈", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "to": "→", "infty": "∞",
    "ldots": "…", "dots": "…", "div": "÷", "pm": "±", "in": "∈", "quad": "\u2003", "%": "%",
    "mid": "∣", "cap": "∩", "cup": "∪",
}  # fmt: skip
_SYMBOLS = set("+−=<>()[],.:;|/!'") | set(COMMANDS.values())
# As in Pandoc, maths hugs its dollar signs and no digit follows it, so "$5 or $8" is text.
_SPAN = re.compile(r"(?<!\\)\$(?=\S)([^$]+)(?<=[^\s\\])\$(?!\d)")
_TOKEN = re.compile(r"\\text\{[^{}]*\}|\\(?:begin|end)\{[pb]matrix\}|\\[A-Za-z]+|\\.|\{\w+\}|[0-9]+(?:\.[0-9]+)?|\S")
_MAX_DEPTH = 12


def _item(value: Item | int) -> Item:
    return str(value) if isinstance(value, int) else value


class _Parser:
    def __init__(self, source: str, names: tuple[str, ...]) -> None:
        self.source = source
        self.names = names
        self.depth = 0
        self.tokens: list[str] = []
        for token in _TOKEN.findall(source.replace("-", "−")):
            unknown = len(token) > 2 and token[0] == "{" and token[1:-1] not in names
            self.tokens += ["{", *_TOKEN.findall(token[1:-1]), "}"] if unknown else [token]
        self.tokens.reverse()

    def fail(self, problem: str) -> ChainmarkError:
        known = ", ".join(f"\\{name}" for name in ("frac", "text", "begin{pmatrix}", *COMMANDS))
        return ChainmarkError(f"{problem} in ${self.source}$; maths may use ^, _ and {known}. Write \\$ for a dollar")

    def peek(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def run(self, *ends: str) -> Callable[[Mapping[str, Any]], Maths]:
        parts = []
        while self.peek() not in ends:
            parts.append(self.scripted())
        return lambda values: Maths(tuple([part(values) for part in parts]))

    def scripted(self) -> Builder:
        base = self.atom()
        scripts: dict[str, Builder] = {}
        while self.peek() in ("_", "^"):
            mark = self.tokens.pop()
            scripts[mark] = self.atom()
        if not scripts:
            return base
        sub, sup = scripts.get("_"), scripts.get("^")
        return lambda values: Indexed(base(values), sub(values) if sub else None, sup(values) if sup else None)

    def atom(self) -> Builder:
        self.depth += 1
        if not self.tokens or self.depth > _MAX_DEPTH:
            raise self.fail("something is unfinished or nested too deeply")
        built = self._atom(self.tokens.pop())
        self.depth -= 1
        return built

    def _atom(self, token: str) -> Builder:
        if token == "{":
            group = self.run("}")
            self.tokens.pop()
            return group
        if token[0] == "{":
            name = token[1:-1]
            return lambda values: _item(values[name])
        if token in (r"\frac", r"\dfrac", r"\tfrac"):
            top, bottom = self.atom(), self.atom()
            return lambda values: Ratio(top(values), bottom(values))
        if token in (r"\left", r"\right", r"\mathbf", r"\boldsymbol", r"\mathbb"):
            return self.atom()
        if token.startswith(r"\begin{"):
            return self.grid(token.replace("begin", "end"))
        item: Item = COMMANDS.get(token[1:], token) if token[0] == "\\" else token
        if token.startswith(r"\text{"):
            item = Words(token[6:-1].replace("−", "-"))
        elif item not in _SYMBOLS and not (token.isascii() and token[0].isalnum()):
            raise self.fail(f'"{token}" is not understood')
        return lambda _: item

    def grid(self, end: str) -> Builder:
        rows: list[list[Builder]] = [[]]
        while True:
            rows[-1].append(self.run("&", "\\\\", end))
            separator = self.tokens.pop()
            if separator == end:
                break
            if separator != "&":
                rows.append([])
        if len({len(row) for row in rows}) > 1:
            raise self.fail("the rows of a matrix differ in length")
        return lambda values: Grid(tuple(tuple(cell(values) for cell in row) for row in rows))


@lru_cache(maxsize=2048)
def _compile_maths(source: str, names: tuple[str, ...]) -> Callable[[Mapping[str, Any]], Maths]:
    return _Parser(source, names).run("")


@lru_cache(maxsize=2048)
def _compile_sentence(sentence: str, names: tuple[str, ...]) -> list[tuple[str, Any]]:
    pieces: list[tuple[str, Any]] = []
    for index, span in enumerate(_SPAN.split(sentence)):
        if index % 2:
            pieces.append(("maths", _compile_maths(span, names)))
            continue
        texts = re.split(r"\{(" + "|".join(names) + r")\}", span) if names else [span]
        for position, text in enumerate(texts):
            if text:
                pieces.append(("value", text) if position % 2 else ("text", text.replace(r"\$", "$")))
    return pieces


def maths_spans(sentence: str) -> list[tuple[int, int]]:
    """Return where each piece of mathematics begins and ends."""
    return [found.span() for found in _SPAN.finditer(sentence)]


def maths(source: str, /, **values: Item | int) -> Maths:
    """Build mathematics. A string value is one number, letter or operator."""
    return _compile_maths(source, tuple(values))(values)


def display(source: str, /, **values: Item | int) -> Display:
    return Display((maths(source, **values),))


def _inlines(value: Item | int | Paragraph) -> tuple[str | Maths, ...]:
    if isinstance(value, (str, Maths)):
        return (value,)
    if isinstance(value, Paragraph):
        return value.inlines
    if isinstance(value, int):
        return (str(value),)
    return (Maths((value,)),)


def paragraph(sentence: str, /, **values: Item | int | Paragraph) -> Paragraph:
    """Build a paragraph. Outside the dollar signs, a string value is text."""
    inlines: list[str | Maths] = []
    for role, piece in _compile_sentence(sentence, tuple(values)):
        if role == "text":
            inlines.append(piece)
        elif role == "maths":
            inlines.append(piece(values))
        else:
            inlines += _inlines(values[piece])
    return Paragraph(tuple(inlines))


def join(*paragraphs: Paragraph) -> Paragraph:
    """Run sentences together in one paragraph."""
    inlines: list[str | Maths] = []
    for each in paragraphs:
        if inlines and each.inlines:
            inlines.append(" ")
        inlines += each.inlines
    return Paragraph(tuple(inlines))
