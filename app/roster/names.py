"""Names: comparing them, finding them in a table, and giving each student one of their own on paper."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from chainmark.generator.issue.assignment import Student
from chainmark.grader.patterns import deferred
from chainmark.tables.spreadsheets import HeadedRows, heading

# What is left of each heading once its spaces and its filler words are gone.
_HEADINGS = {
    "first": r"(?:first|given|fore)names?|first|vorname|prénom|nombre",
    "last": r"(?:last|family|sur)name|last|nachname|nom|nomdefamille|apellidos?",
    "second": r"(?:segundo|2º?)apellido|apellido(?:2º?|materno)|secondsurname",
    "id": r"(?:school|sis|sisuser)?(?:id|idnumber)|number",
    "email": r"(?:school)?e?mail(?:address|adresse)?|adressedecourriel|adresseemail|username|sisloginid",
    "name": r"(?:full|firstandlast)?names?(?:\d|firstandlast)?",
}
# These words say as much beside others, as in "Preferred Forename", but less surely.
_QUALIFIED = {
    "first": r"\b(?:(?:first|given|fore) ?names?|vorname|prénom)\b",
    "last": r"\b(?:(?:last|family|sur) ?name|nachname|apellidos?)\b",
    "preferred": r"^(?:preferred|chosen) name$|^known as$",
}
_ANOTHER = deferred(r"\b(?:parent|guardian|carer|mother|father|contact|teacher|tutor|staff|advis[eo]r)s?\b")
_NAMES = ("name", "first", "last")
_WHOSE = deferred(r"\b(?:students?|pupils?|learner|candidate)\b")
_FILLER = deferred(r"^\d+ |\b(?:your|please|enter|type|write|what|is|of|the|legal|official)\b| ")


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """Return text as it is compared: without regard to case, spacing or the style of its apostrophes."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().replace("’", "'").lstrip("'").split())


def clean(text: str) -> str:
    return " ".join(
        re.sub(r"[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff\u200b]", " ", unicodedata.normalize("NFC", text)).split()
    )


@lru_cache(maxsize=1024)
def loose(name: str) -> str:
    """Reduce a name so that "O'Marrow, Zoë" meets "Zoe OMarrow"."""
    letters = "".join(c for c in unicodedata.normalize("NFD", fold(name)) if not unicodedata.combining(c))
    return " ".join(sorted(re.findall(r"\w+", letters.replace("'", "")))) or fold(name)


def _words(cell: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200])
    return heading(re.sub(r"['’][sS]\b|\(s\)", "", spaced))


def is_about_another(cell: str) -> bool:
    """Say whether a heading is about somebody other than the student."""
    return bool(_ANOTHER.search(_words(cell)))


def is_student_role(cell: str) -> bool:
    return bool(_WHOSE.fullmatch(cell.casefold()))


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> tuple[str, int] | None:
    """Return what a heading says its column holds, and how surely. "Student" alone may head names or anything else."""
    words = _words(cell)
    core = _FILLER.sub("", _WHOSE.sub("", words).strip())
    if not core:
        return ("name", 1) if _WHOSE.search(words) else None
    if words == "number":
        return None  # a place in the list
    for what, pattern in _HEADINGS.items():
        if re.fullmatch(pattern, core):
            return what, 2
    if len(words.split()) > 4 or _ANOTHER.search(words):
        return None
    found = [what for what, pattern in _QUALIFIED.items() if re.search(pattern, words)]
    if found == ["first", "last"]:
        return "name", 1
    return (found[0], 1) if found else None


def identity_headings(cells: list[str]) -> int:
    """Say how much a row looks like headings of names, ids and emails."""
    return sum(meaning[1] for meaning in map(_meaning, cells) if meaning)


def is_name(text: str) -> bool:
    """Say whether text is made only of what names are made of."""
    if not any(map(str.isalpha, text)):
        return False
    return all(c in " .,-'’‘`ʼ()·・\u200c\u200d" or unicodedata.category(c)[0] in "LMZ" for c in text)


def without_number(label: str) -> str:
    """Return "Sam Lee" for "Sam Lee (2)"."""
    return re.sub(r" \(\d+\)$", "", label)


def _span(table: HeadedRows, column: int) -> int:
    """Count the columns that a name runs over. A merged heading saved as CSV leaves only an empty heading beside it."""
    if column in table.spans:
        return table.spans[column]
    if table.header[column + 1 : column + 2] != [""]:
        return 1
    pairs = [(cells[column], cells[column + 1]) for _, cells in table.rows if cells[column]]
    halves = [right for left, right in pairs if len(left.split()) == 1 and is_name(right) and not right.islower()]
    return 2 if len(set(halves)) > len(pairs) / 2 else 1


class Identities:
    """The columns of a table that say who each row is about."""

    def __init__(self, table: HeadedRows) -> None:
        meanings = [(meaning, column) for column, cell in enumerate(table.header) if (meaning := _meaning(cell))]
        # Microsoft Forms numbers its responses under "ID", and Canvas has numbers of its own; neither is the school's.
        foreign = table.column("id") if table.column("start time", "section", "sectionids") is not None else None
        self.columns: dict[str, list[int]] = {}
        for (what, _), column in sorted(meanings, key=lambda each: -each[0][1]):
            if column != foreign:
                self.columns.setdefault(what, []).append(column)
        preferred = self.columns.pop("preferred", None)
        if preferred and not self.columns.keys() & {"name", "first"}:
            self.columns["name"] = preferred
        if "email" in self.columns:  # a username stands in only where there is no address
            self.columns["email"].sort(key=lambda at: not any("@" in cells[at] for _, cells in table.rows))
        self._spans = {column: _span(table, column) for what in _NAMES for column in self.columns.get(what, ())}

    def run(self, column: int) -> range:
        """Return the columns that the heading of this one is over."""
        return range(column, column + self._spans.get(column, 1))

    def student(self, cells: list[str]) -> Student:
        def first_filled(what: str) -> str:
            texts = (" ".join(cells[at : self.run(at).stop]) for at in self.columns.get(what, ()))
            return next(filter(None, map(clean, texts)), "")

        whole, first, last, second, email = map(first_filled, ("name", "first", "last", "second", "email"))
        last = f"{last} {second}".strip()
        if first and last:
            whole = whole if " " in whole else f"{first} {last}"
        elif not set(loose(first or last).split()) <= set(loose(whole).split()):  # "Name" is the other half
            whole = f"{first} {whole} {last}".strip()
        return Student(whole, first_filled("id"), "" if email.lower() == "anonymous" else email)


def name_counts(students: Sequence[Student]) -> Counter[str]:
    """Count the people who have each folded name. A resit is not another person."""
    return Counter(fold(student.name) for student in students if student.sitting == 1)


def labelled(joining: Sequence[Student], present: Sequence[Student]) -> list[Student]:
    """Give each student a printed name that nobody else has. Those already present keep theirs."""
    taken = {fold(label) for student in present for label in (student.label, *student.former)}
    total = name_counts((*present, *joining))
    seen = name_counts(present)
    result = []
    for student in joining:
        name, label = fold(student.name), student.label
        while not label or fold(label) in taken:
            seen[name] += 1
            label = student.name if seen[name] == total[name] == 1 else f"{student.name} ({seen[name]})"
        taken.add(fold(label))
        result.append(replace(student, label=label))
    return result
