"""Reads a yes or a no, one of several options, or any number of states."""

import re

from chainmark.grader.errors import Unreadable
from chainmark.grader.patterns import deferred
from chainmark.grader.reading.lexicon import Lexicon, lexicon_of
from chainmark.grader.text.grammars import GRAMMARS

_VERDICTS = ("<yes>", "<no>")
_EXPLAINED = r"(?s)(\w+)(?:[,.:]? (<because>)| ?[,.:] | - )(.+)"
_SECOND_THOUGHTS = r"<or>|\b<or_letters> |<second_thoughts>|\?"
_FILLER = r"(?:[\s,;.()\[\]{}&+]|<and>|<and_letters>|<around_options>)*"
_EMPTY_SET = deferred(r"[∅ø⌀]|\{ ?\}|\\(?:emptyset|varnothing)")
_RESTATED = (  # a no, and then a yes
    r"(?:<no>[ ,.:;!]+)?(?:<the_chain> )?(?:<is_not> <{about}>|(?:<is> )?<not_{about}>)",
    r"¡?(?:<yes>[ ,.:;!]+)?(?:<the_chain> )?(?:<is> )?<{about}>",
)
_ORDINARY_WORD = r"<ordinary_labels> (?!<after_labels>)(?=\w)"  # as in "a column has no zeros"


def _takes_back(reason: str, others: list[str], lexicon: Lexicon) -> bool:
    """Whether a reason offers another choice, hesitates, or is no reason at all."""
    without_ordinary = lexicon.pattern(_ORDINARY_WORD).sub("", reason)
    offers_another = any(re.search(rf"\b{re.escape(label)}\b", without_ordinary) for label in others)
    says_nothing = lexicon.pattern(_FILLER).fullmatch(re.sub(r"\b\w\b", "", reason))
    return bool(offers_another or says_nothing or lexicon.pattern(_SECOND_THOUGHTS).search(reason))


def _named(text: str, labels: list[str], lexicon: Lexicon, *, many: bool) -> tuple[int, ...]:
    """Return the labels in text that holds nothing else of substance."""
    if text not in labels:
        text = text.removesuffix(".")
    longest_first = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({longest_first})(?!\w)", text)
    chosen = sorted({labels.index(piece) for piece in pieces[1::2]})
    if len(chosen) > 1 and not many:
        raise Unreadable("two_answers")
    if not chosen or not all(lexicon.pattern(_FILLER).fullmatch(piece) for piece in pieces[::2]):
        raise Unreadable("not_an_option")
    return tuple(chosen)


def _verdict(text: str, lexicon: Lexicon) -> int | None:
    """Return 0 for a yes and 1 for a no, if that is all that the text says."""
    text = text.strip("¡! ").removesuffix(".")
    return next((index for index, each in enumerate(_VERDICTS) if lexicon.pattern(each).fullmatch(text)), None)


def _explained_verdict(text: str, lexicon: Lexicon) -> int | None:
    """Return a verdict that stands alone, or before a reason that cannot take it back."""
    explained = lexicon.pattern(_EXPLAINED).fullmatch(text)
    if not explained:
        return _verdict(text, lexicon)
    choice, because, reason = explained.groups()
    verdict = _verdict(choice, lexicon)
    if verdict is None or len(choice) == 1:
        return None
    if not because and any(stem in reason for stem in lexicon.words("properties")):
        return None  # "Yes, aperiodic" is a second verdict
    if verdict == 0 and lexicon.pattern("<denials>").search(lexicon.pattern("<lacks>").sub("", reason)):
        return None
    opposites = [lexicon_of(code).words("no" if verdict == 0 else "yes")[0] for code in lexicon.codes]
    return None if _takes_back(reason, opposites, lexicon) else verdict


def _without_restatement(text: str, about: str, lexicon: Lexicon) -> str:
    """Shorten "No, it is not regular" to "no", if that is the property that was asked about."""
    for verdict, restated in zip(("no", "yes"), _RESTATED, strict=True):
        pattern = lexicon.pattern(restated.format(about=about) + r"(?=[.!]?$|,? <because> )!?")
        if match := pattern.match(text):
            return verdict + text[match.end() :]
    return text


def _yes_or_no(text: str, labels: list[str], lexicon: Lexicon, about: str | None) -> tuple[int, ...]:
    verdict = _explained_verdict(_without_restatement(text, about, lexicon) if about else text, lexicon)
    if verdict is None and len(text) > 1:  # a whole word is clear in any language
        everyone = lexicon_of(*GRAMMARS)
        verdict = _explained_verdict(everyone.tidy(text), everyone)
    return _named(text, labels, lexicon, many=False) if verdict is None else (verdict,)


def find_option(text: str, labels: list[str], lexicon: Lexicon, about: str | None) -> tuple[int, ...]:
    """Return the one label that is chosen, setting aside a reason unless it could take the choice back."""
    text = text.casefold()
    if text in labels:
        return (labels.index(text),)
    if [_verdict(label, lexicon) for label in labels] == [0, 1]:
        return _yes_or_no(text, labels, lexicon, about)
    if explained := lexicon.pattern(_EXPLAINED).fullmatch(text):
        choice, _, reason = explained.groups()
        if not _takes_back(reason, [label for label in labels if label != choice], lexicon):
            text = choice
    return _named(text, labels, lexicon, many=False)


def _without_conjunctions(text: str, labels: list[str], lexicon: Lexicon) -> str:
    """Tell the "and" of "X y Z" from the state Y, by its case."""

    def replace(match: re.Match[str]) -> str:
        letter = match[0].strip()
        if letter.casefold() not in labels or letter.isupper():
            return match[0]
        if text.islower() or not match[1]:
            raise Unreadable("not_an_option")
        return ", "

    return lexicon.pattern(r"(?<=[\w,]) (?:(<and_letters>)|<or_letters>) (?=\w)").sub(replace, text)


def find_states(text: str, labels: list[str], none: str, lexicon: Lexicon) -> tuple[int, ...]:
    """Return all the labels that are chosen. `none` is the sheet's own way of choosing none."""
    text = _without_conjunctions(text, labels, lexicon).casefold()
    if text not in labels and (text == none or lexicon.pattern("<none>").fullmatch(text.rstrip("."))):
        return ()
    if text not in labels and _EMPTY_SET.fullmatch(text.rstrip(".")):
        return ()
    if lexicon.pattern(r"<none_absorb>\.?").fullmatch(text):
        if text.split()[0] in labels:  # a state may be called "None"
            raise Unreadable("not_an_option")
        return ()
    return _named(text, labels, lexicon, many=True)
