"""Reads a formula in one letter, which is n on the sheet and any letter in an answer."""

import re

from chainmark.grader.errors import Unreadable
from chainmark.grader.maths.numbers import ZERO, Geometric
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.patterns import deferred
from chainmark.grader.reading import asides
from chainmark.grader.reading.algebra import DECIMAL_COMMA, expression, with_exponents
from chainmark.grader.reading.words import Vocabulary

_LETTER = deferred(r"[^\W\d_](?:_?\d+|_\{\w+\}|_\w)?")
_DOMAIN = r"(?:[,;]? ?\(?(?:<for>|<where>) (?:<all> )?|[,; ] ?\(?)[^\W\d]\w{0,2} ?>=? ?[01]\)?\.?$"
_FOR_ALL = r"<for> <all> [^\W\d](?: ?>= ?[01]| ?∈ ?[nℕ])?"
_FOR_ALL_AT_AN_END = rf"^{_FOR_ALL} ?[,:]|[,;]? {_FOR_ALL}\.?$"
_DIVIDED = deferred(r"(^|=)(?! ?\(?\d\)? ?:)(?= ?[-(]*\d)([-+*/^().,:\d n]+)$")  # not the label of "1: 0.5^n"
_TIMES = deferred(r"(?<=[\w.)\]}%]) ?x ?(?=[\d.(\[{])")
_SHIFTED_NAME = deferred(r"[^\W\d] ?[_({\[]{0,2}[^\W\d] ?[-+] ?\d+[)}\]]?\s*$")  # "p(n + 1)"


def _terms(text: str) -> Geometric:
    text = with_exponents(DECIMAL_COMMA.sub(r"\1.", _TIMES.sub("*", text.lower())))
    if set(_LETTER.findall(text)) > {"x"}:  # beside another letter, x can only multiply
        text = text.replace("x", "*")
    letters = set(_LETTER.findall(text))
    if len(letters) > 1:
        raise Unreadable("not_a_formula")
    terms = expression(_LETTER.sub(" n ", text))
    if letters - {"n"} and any(bare for bare, _ in terms):  # an unknown constant, perhaps
        raise Unreadable("not_a_formula")
    # No key has a term such as n × 0.5ⁿ. It is kept under the base 0, so that it matches nothing.
    return tuple(sorted(((ZERO if bare else base, c) for (bare, base), c in terms.items()), reverse=True))


def _result(side: str, words: Vocabulary) -> Geometric:
    """Read the last side. Words are set aside only if it is not algebra as it stands, since "a" may be n."""
    try:
        return _terms(side)
    except Unreadable:
        bare = words.trim(side, names=True)
        if asides.has_strange_words(bare, words):
            raise Unreadable("extra_words") from None
        return _terms(bare)


def _earlier_formula(side: str) -> Geometric | None:
    try:
        terms = _terms(side)
    except Unreadable:
        return None
    return terms if all(base for base, _ in terms) else None


def _agree(first: Geometric, second: Geometric) -> bool:
    if len(first) != len(second):
        return False
    pairs = [pair for one, other in zip(first, second, strict=True) for pair in zip(one, other, strict=True)]
    return all(THREE_FIGURES.agree(a, b) for a, b in pairs)


def find_formula(text: str, words: Vocabulary) -> list[Geometric]:
    """Return the formula that ends an answer, and any that it is said to equal."""
    text = asides.one_expression(text, words)
    text = words.pattern(_FOR_ALL_AT_AN_END).sub("", words.pattern(_DOMAIN).sub("", text))
    text = _DIVIDED.sub(lambda match: match[0].replace(":", "/"), asides.without_notes(text, words))
    *premises, conclusion = words.pattern(asides.CONCLUSION).split(text)
    for premise in premises:
        asides.check_working(premise, words, ordered=False)
    *leads, last = re.split("[=:]", conclusion)
    found = [_result(last, words)]
    if len(leads) == 1 and "^" not in leads[0]:
        asides.check_name(leads[0])
    for index, side in enumerate(leads):
        if earlier := _earlier_formula(side):
            if not _agree(earlier, found[0]):
                raise Unreadable("two_answers")
            found.append(earlier)
        elif _SHIFTED_NAME.search(side):
            raise Unreadable("not_the_unknown")
        elif re.search(r"\^[^,;]*(?:[;\n]|,(?!\d)|,1 ?-)", side):
            raise Unreadable("two_answers")
        else:
            asides.check_lead(side, words, ordered=False, first=not index)
    return found
