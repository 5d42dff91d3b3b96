"""Reads linear equations in one unknown for each state, whatever the unknowns are called."""

import re
from functools import lru_cache
from itertools import pairwise

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import asides
from chainmark.grader.reading.algebra import CONSTANT, DECIMAL_COMMA, Terms, add, expression, with_exponents
from chainmark.grader.reading.conjunctions import ways_to_part
from chainmark.grader.reading.labels import LETTER, Order, match_labels
from chainmark.grader.reading.words import Vocabulary
from chainmark.grader.text.notation import unknowns

_BETWEEN_EQUATIONS = r"[,;\n⇔⟺⟹→]|<?=>|\b(?:<and>|<where>|<so>)|&(?! ?=)"
# A letter cannot be a factor after another unknown, and nobody writes "1 y" or "0 y" for a multiple of y.
_SURELY_AND = r"(?:(?<=\S[^\W\d])|(?<=[-+=] [^\W\d])|(?<== [01])|(?<==[01])) <and_letters> (?=\w)"
_NUMBERING = deferred(r"^ ?(?:[(\[]\d[)\]]|\d[.):]) |[ .]+[(\[]\d[)\]] ?$|&|\.\s*$")
_SUBSCRIPT = deferred(r"_\{?(\d+)\}?$")
_BULLET = deferred(r"^ ?[-*•] ", re.MULTILINE)


class FreeRows(Matrix):
    """Equations in letters that do not even suggest a state, so that any may stand for any."""


@lru_cache(maxsize=256)
def _unknown(words: Vocabulary) -> re.Pattern[str]:
    """Return the pattern of an unknown: P(On), the name of a state, or a letter."""
    spelt_out = [name for name in words.aliases if len(name) > 1 and name[0].isalpha()]
    names = map(re.escape, sorted(spelt_out, key=len, reverse=True))
    inner = "|".join(map(re.escape, words.aliases))
    return re.compile("|".join([rf"(?:pr?|π)\((?:{inner})\)", *names, LETTER]))


def _equations(text: str, words: Vocabulary) -> tuple[list[Terms], list[str]]:
    """Return each equation as terms that sum to zero, and the names of the unknowns, which become u0, u1, ..."""
    used: list[str] = []

    def rename(match: re.Match[str]) -> str:
        name = _SUBSCRIPT.sub(r"\1", match[0]) if "_" in match[0] else match[0]
        if name not in used:
            used.append(name)
        return f" u{used.index(name)} "

    equations: list[Terms] = []
    for line in filter(str.strip, words.pattern(_BETWEEN_EQUATIONS).split(with_exponents(text.casefold()))):
        sides = _unknown(words).sub(rename, _NUMBERING.sub("", line)).split("=")
        if len(sides) < 2:
            raise Unreadable("not_equations")
        equations += [add(left, right, -1) for left, right in pairwise(map(expression, sides))]
    terms = {term for equation in equations for term in equation} - {CONSTANT}
    if not terms or any(len(letters) != 1 or base != 1 for letters, base in terms):
        raise Unreadable("not_equations")
    return equations, used


def _rows(equations: list[Terms], order: Order, size: int) -> Matrix:
    keys = {state: ((f"u{index}",), ONE) for index, state in enumerate(order)}
    rows = [
        (
            *(terms.get(keys[state], ZERO) if state in keys else ZERO for state in range(size)),
            -terms.get(CONSTANT, ZERO),
        )
        for terms in equations
    ]
    if len(order) == size - 1 and any(row[-1] for row in rows):  # the total has been used to remove one unknown
        rows.append((ONE,) * (size + 1))
    return tuple(rows)


def _systems(text: str, words: Vocabulary) -> list[Matrix]:
    equations, used = _equations(text, words)
    matching = match_labels(tuple(used), words)
    if matching is None:
        raise Unreadable("unknown_labels")
    found = [_rows(equations, order, len(words.states)) for order in matching.orders]
    if matching.free and not set(used) <= set(unknowns(len(words.states))):
        return list(map(FreeRows, found))
    return found


def may_run_together(text: str, words: Vocabulary) -> bool:
    """Whether two equations with only a space between them may have been read as one chain."""
    text = words.pattern(_SURELY_AND).sub(";", DECIMAL_COMMA.sub(r"\1.", text))
    middles = [side for line in words.pattern(_BETWEEN_EQUATIONS).split(text) for side in line.split("=")[1:-1]]
    return any(len(side.split()) > 1 for side in middles)


def find_equations(text: str, words: Vocabulary) -> list[Matrix]:
    """Return the readings of a system. Each has a row for each equation: coefficients, then the right side."""
    text = words.pattern(asides.OR_AN_EQUIVALENT).sub("", text)
    if text.startswith("{"):
        text = text[1:].removesuffix("}")
    # A dash before every line may be a bullet or a minus sign, and a comma between digits a decimal or a separator.
    texts = [text]
    if all(_BULLET.match(line) for line in text.splitlines() if line.strip()):
        texts.append(_BULLET.sub("", text))
    texts = [way for each in texts for way in ways_to_part(each, words.lexicon)]
    found, problem = [], Unreadable("not_equations")
    for spelling in dict.fromkeys(each for text in texts for each in (DECIMAL_COMMA.sub(r"\1.", text), text)):
        try:
            found += _systems(spelling, words)
        except Unreadable as error:
            problem = error
    if found:
        return found
    if asides.has_strange_words(text, words):
        raise Unreadable("extra_words")
    raise Unreadable("not_equations") if problem.reason == "not_a_formula" else problem
