"""The class of an assignment that has no class list, which is made up of whoever hands in."""

import re
import unicodedata
from collections.abc import Iterator

from chainmark.generator.issue.assignment import Student
from chainmark.roster.names import fold, labelled
from chainmark.store.records import Submission

_LEAST_FOR_A_TYPO = 8  # letters; shorter names that differ by one are usually different names
_MOST_WORDS = 6


def _words(name: str) -> list[str]:
    """Return the words of a name without case or accents, with "Finch, Ann" turned round."""
    family, _, given = unicodedata.normalize("NFD", fold(name)).partition(",")
    letters = "".join(c for c in f"{given} {family}" if not unicodedata.combining(c) and c != "'")
    return re.findall(r"\w+", letters) or [fold(name)]


def name_key(name: str) -> str:
    return " ".join(_words(name))


def account_key(submission: Submission) -> str:
    """Return what tells this sender from everyone else for certain, if anything does."""
    return fold(submission.student.email or submission.student.id or submission.lms_id)


class Newcomers:
    """One name on two versions makes two students, until the teacher says otherwise."""

    def __init__(self) -> None:
        self.students: list[Student] = []
        self._places: dict[tuple[int | str, int | None], int] = {}
        self._labels: dict[str, int] = {}
        self._namesakes: dict[str, list[Student]] = {}

    def _join(self, student: Student, sheet: int | None) -> int:
        joining = Student(student.name or student.email or student.id, student.id, student.email, sheet=sheet or 0)
        namesakes = self._namesakes.setdefault(fold(joining.name), [])
        namesakes += labelled([joining], namesakes)
        self._labels.setdefault(fold(namesakes[-1].label), len(self.students))
        self.students.append(namesakes[-1])
        return len(self.students) - 1

    def seat(self, key: int | str, student: Student, sheet: int | None) -> int:
        if (key, sheet) not in self._places:
            self._places[key, sheet] = self._join(student, sheet)
        return self._places[key, sheet]

    def named(self, label: str, sheet: int | None) -> int:
        """Return the student whom the teacher named, who may be a new one."""
        if fold(label) in self._labels:
            return self._labels[fold(label)]
        return self._join(Student(label), sheet)


def _shortenings(words: list[str]) -> Iterator[tuple[str, ...]]:
    """Yield what a name becomes with one word alone, one word left out, or one word cut short."""
    for index, word in enumerate(words[:_MOST_WORDS]):
        rest = words[:index] + words[index + 1 :]
        yield (word,)
        yield tuple(sorted(rest))
        if word.isalpha():
            yield from (tuple(sorted([*rest, word[:length]])) for length in range(1, len(word)))


def _typos(words: list[str]) -> set[str]:
    """Return the name with each later letter left out in turn. Names that share one of these are a slip apart."""
    joined = "".join(words)
    if len(joined) < _LEAST_FOR_A_TYPO or not joined.isalpha() or min(map(len, words)) < 2:
        return set()
    return {joined, *(joined[:index] + joined[index + 1 :] for index in range(1, len(joined)))}


def look_alikes(names: dict[int, str]) -> Iterator[list[int]]:
    """Yield groups of places whose names might all be one person's."""
    words = {place: _words(name[:80]) for place, name in names.items()}
    spelt: dict[tuple[str, ...], list[int]] = {}
    for place, own in words.items():
        spelt.setdefault(tuple(sorted(own)), []).append(place)
    groups: dict[object, list[int]] = {key: list(places) for key, places in spelt.items()}
    for key, places in spelt.items():
        for shorter in set(_shortenings(list(key))) - {key}:
            if shorter in spelt:
                groups[shorter] += places
        for typo in _typos(words[places[0]]):
            groups.setdefault(typo, []).extend(places)
    yield from (sorted(group) for group in groups.values() if len(group) > 1)
