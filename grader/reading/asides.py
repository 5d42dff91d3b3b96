"""Decides what may be set aside from an answer: notes, a name, and working that leads up to it."""

import re
from collections.abc import Container
from fractions import Fraction

from chainmark.grader.errors import Unreadable
from chainmark.grader.patterns import deferred
from chainmark.grader.reading.labels import LETTER
from chainmark.grader.reading.spreadsheet import DATE
from chainmark.grader.reading.words import Vocabulary
from chainmark.grader.text.notation import unknowns

TRANSPOSE = deferred(r"(?<=[)\]}]) ?(?:\^ ?(?:t\b|\(t\)|\{t\})|\.?'|\.?t$)", re.IGNORECASE)
CONCLUSION = r"[,;.]? ?(?:\b<so>|∴),?"
ALTERNATIVE = r"\b<or>"

_NOTES = (
    r"[,(\[ ]{0,3}(?:<correct_to> )?"  # a note on accuracy
    r"(?:(?<![\d.])(?<!(?<![\d.])0,)\d\d? ?<figures>|<nearest>)\.?[)\]]?"
    r"|\((?:<using> )?<remarks>\)"
    r"|[£€¥₹]|(?<!\.)\.$"
)
_OR_THE_LIKE = r",? \(?(?:<or>|<or_letters>)(?: <any>){{0,4}} <{like}>(?: <any>){{0,4}}\)?\.?$"
OR_A_MULTIPLE = _OR_THE_LIKE.format(like="multiple")
OR_AN_EQUIVALENT = _OR_THE_LIKE.format(like="equivalent")
_PROGRAMMING = deferred(
    r"(?:→|->) ?(?:mat ?)?\[?[a-z]\]?$"  # a calculator's store command
    r"|\b(?:\w+\.)?(?:array|matrix|mat|vector|c)(?=\()|, ?dtype=\w+|^\[1\] (?=[-\d.])",
    re.IGNORECASE,
)
_FUNCTIONS = r"log|det|lim|sqrt|exp|inv|inf|infty|infinity|lambda|pdp|<and>|<when>"
_WORD = r"[^\W\d_]{3,}|\b(?:<short_words>|<or>)\b|\?"
_ANY_LETTER = deferred(r"[^\W\d_]")
_NOT_THE_UNKNOWN = deferred(r"[!<>] ?$|^ ?1 ?- ?[^\W\d]\w* ?$|'\)")
_MULTIPLE = deferred(r" ?(?:-|[\d./]+(?:,\d+)? ?\*?) ?[^\W\d] ?| ?[^\W\d] ?[-+*/^] ?\(?[\d.]+(?:,\d+)?\)? ?")
_ANOTHER_ANSWER = r"[\d%)\]](?: ?[,;\n]|\s<and>)[,;\s]*(?:<and> )?[^\W\d][\w() ]*$"  # "x = 0.3, y = 0.7"
_ANOTHER_NAME = deferred(r"[\d%]\s+[^\W\d][\w()]* ?$")
_ONLY_LETTERS = deferred(r"(?:[^\W\d_]|[\s,;/()\[\]])*")


def without_notes(text: str, words: Vocabulary) -> str:
    return words.pattern(_NOTES).sub("", text).strip()


def undecorated(text: str, words: Vocabulary) -> str:
    """Remove what cannot change a list of numbers. A matrix must have had its transpose mark honoured already."""
    return TRANSPOSE.sub("", _PROGRAMMING.sub("", without_notes(text, words))).strip()


def has_strange_words(text: str, words: Vocabulary) -> bool:
    found = words.pattern(_WORD).findall(words.without_own_words(text))
    return not all(map(words.pattern(_FUNCTIONS).fullmatch, found))


def _may_order_states(text: str, words: Vocabulary) -> bool:
    """Whether text has a state's name, or letters that could stand for states, as "BA" and "(y, x)" could."""
    if not all(re.fullmatch(LETTER, name) for name in words.names.findall(text)):  # "s1" may name the vector
        return True
    rest = words.trim(text, names=False).casefold()
    if re.search(r"(?<![\w^])[^\W\d]\w{0,2} ?[,;] ?[^\W\d]\w{0,2}\b", rest):
        return True
    letters = {words.fold(state)[:1] for state in words.states} | set(unknowns(len(words.states)))
    return bool(_ONLY_LETTERS.fullmatch(rest)) and len(letters.intersection(rest)) > 1


def check_working(text: str, words: Vocabulary, *, ordered: bool) -> None:
    """Raise unless text is only mathematics and harmless words. An `ordered` answer depends on the order of states."""
    if ordered and _may_order_states(text, words):
        raise Unreadable("unknown_labels")
    if has_strange_words(text, words):
        raise Unreadable("extra_words")


def check_lead(side: str, words: Vocabulary, *, ordered: bool, first: bool) -> None:
    """Raise unless what stands before an equals sign is the answer's name, or working that comes to it."""
    if words.pattern(_ANOTHER_ANSWER).search(side) or (not first and not ordered and _ANOTHER_NAME.search(side)):
        raise Unreadable("two_answers")
    if _NOT_THE_UNKNOWN.search(side):
        raise Unreadable("not_the_unknown")
    check_working(side, words, ordered=ordered)


def check_name(name: str) -> None:
    """Raise if all that an answer says is the value of something like 2x."""
    if _MULTIPLE.fullmatch(name) and "T" not in name:
        raise Unreadable("not_the_unknown")


def check_steps(text: str, words: Vocabulary, asked: int | None, values: Container[object]) -> None:
    """Raise if a count or a probability is said to be a number of steps, or to be for a time that was not asked."""
    if not _ANY_LETTER.search(text):
        return
    for match in words.after_steps.finditer(text):
        steps = Fraction(match[2].replace(",", "."))
        is_the_answer = steps in values and not match[1]
        if is_the_answer or asked not in (None, steps):
            raise Unreadable("extra_words")


def check_state(text: str, words: Vocabulary, asked: int | None) -> None:
    """Raise if a value for one state is said to be for another."""
    if asked is not None and words.states_named(text) - {asked}:
        raise Unreadable("names_another_state")


def one_expression(text: str, words: Vocabulary) -> str:
    """Set aside "or equivalent" from algebra. Raise if it has become a date, or offers an alternative."""
    if DATE.fullmatch(text):
        raise Unreadable("looks_like_date")
    text = words.pattern(OR_AN_EQUIVALENT).sub("", text)
    if words.pattern(ALTERNATIVE).search(text):
        raise Unreadable("two_answers")
    return text
