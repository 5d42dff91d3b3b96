"""Reads algebra in a question's letters: one expression, or a vector or matrix of them."""

import re
from collections.abc import Iterator, Sequence

from chainmark.grader.errors import Unanswerable, Unreadable
from chainmark.grader.maths.quotient import Quotient, constant, letter
from chainmark.grader.reading.algebra import CLOSERS, DECIMAL_COMMA, MAX_DEPTH, TOKEN
from chainmark.grader.reading.arrays import GAP, number
from chainmark.grader.reading.asides import OR_A_MULTIPLE, one_expression
from chainmark.grader.reading.words import Vocabulary

_NAME = re.compile(r"\s*(?:[^\W\d][\w ]{0,20}|[Pp]r?\(\w+\))\s*=")


class _Parser:
    def __init__(self, text: str, letters: Sequence[str]) -> None:
        self.tokens = ["", *reversed(TOKEN.findall(text.lower()))]
        self.letters = [each.lower() for each in letters]
        self.depth = 0

    def whole(self) -> Quotient:
        value = self.sum()
        if self.tokens != [""]:
            raise Unreadable("not_a_formula")
        return value

    def sum(self) -> Quotient:
        value = self.product()
        while self.tokens[-1] in ("+", "-"):
            value = value - self.product() if self.tokens.pop() == "-" else value + self.product()
        return value

    def product(self) -> Quotient:
        value = self.factor()
        while (token := self.tokens[-1]) in ("*", "/") or token in CLOSERS or token[:1].isalpha():
            if token in ("*", "/"):
                self.tokens.pop()
            value = value / self.factor() if token == "/" else value * self.factor()
        return value

    def factor(self) -> Quotient:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable("too_long")
        if self.tokens[-1] in ("+", "-"):
            value = -self.factor() if self.tokens.pop() == "-" else self.factor()
        else:
            value = self.atom()
            if self.tokens[-1] in ("^", "**"):
                self.tokens.pop()
                value = value ** self.factor()
        self.depth -= 1
        return value

    def atom(self) -> Quotient:
        token = self.tokens.pop()
        if token in CLOSERS:
            value = self.sum()
            if self.tokens.pop() == CLOSERS[token]:
                return value
        elif token in self.letters:
            return letter(self.letters.index(token))
        elif re.match(r"\.?[0-9]", token):
            return constant(number(token))
        raise Unreadable("not_a_formula")


def _entry(text: str, letters: Sequence[str]) -> Quotient:
    """Read "name = working = answer" as its last side."""
    if text.strip() == GAP:
        raise Unreadable("empty_entry")
    *leads, last = text.split("=")
    if leads and leads[0].strip().lower() in map(str.lower, letters):
        raise Unreadable("not_the_unknown")
    if any(re.search(r"[,;\n]", lead) for lead in leads):
        raise Unreadable("two_answers")
    try:
        return _Parser(last, letters).whole()
    except Unanswerable:
        raise Unreadable("not_a_formula") from None


def _split(text: str, separators: str) -> list[str]:
    """Split at the separators that stand outside all brackets."""
    pieces, depth = [""], 0
    for character in text:
        depth += (character in CLOSERS) - (character in CLOSERS.values())
        if character in separators and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return [piece.strip() for piece in pieces if piece.strip()]


def _unwrapped(text: str) -> str:
    """Take off brackets that go round the whole of a list."""
    depth = 0
    for place, character in enumerate(text):
        depth += (character in CLOSERS) - (character in CLOSERS.values())
        if not depth:
            return text[1:-1].strip() if 0 < place == len(text) - 1 else text
    return text


def _entries(text: str, separators: str) -> list[str]:
    pieces = _split(_unwrapped(text), separators)
    if len(pieces) == 1 and pieces[0] == text:
        return pieces
    return [entry for piece in pieces for entry in _entries(piece, separators)]


def _ways_to_split(text: str) -> Iterator[list[str]]:
    if text.count("=") == 1:
        text = _NAME.sub("", text, count=1).strip()
    text = re.sub(r"\] ?\[", "];[", text)
    closed_up = re.sub(r" ([-+]) | ?([*/^=]) ?", lambda sign: sign[1] or sign[2], text)
    for spelling, separators in ((text, ";\n\t&"), (text, ";\n\t&,"), (closed_up, ";\n\t&, ")):
        yield _entries(DECIMAL_COMMA.sub(r"\1.", spelling), separators)
        yield _entries(spelling, separators)


def find_quotients(text: str, size: int, letters: Sequence[str], words: Vocabulary) -> list[tuple[Quotient, ...]]:
    """Return each reading that has `size` entries, row by row."""
    text = one_expression(words.pattern(OR_A_MULTIPLE).sub("", text), words).strip().removesuffix(".")
    if size == 1:
        return [(_entry(DECIMAL_COMMA.sub(r"\1.", text), letters),)]
    readings, problems = [], []
    for entries in dict.fromkeys(map(tuple, _ways_to_split(text))):
        if len(entries) == size:
            try:
                readings.append(tuple(_entry(entry, letters) for entry in entries))
            except Unreadable as problem:
                problems.append(problem)
    if not readings:
        raise problems[0] if problems else Unreadable("ambiguous_commas")
    return readings


def with_brackets(text: str) -> str:
    """Return one fraction as it would be if all before its slash were on top, and all after it below."""
    *leads, last = text.split("=")
    sides = last.split("/")
    return "=".join([*leads, f"({sides[0]})/({sides[1]})"]) if len(sides) == 2 else text
