"""Says whose each submission is. Where that is not certain it says why, and never guesses."""

import re
from collections.abc import Callable, Sequence

from msgspec import Struct

from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.roster.names import fold, loose, without_number
from chainmark.store.records import Submission


class Unplaced(Struct, frozen=True):
    what: str
    """One of "unknown", "wrong assignment" and "unreadable"."""
    why: str
    suspects: tuple[int, ...] = ()
    """The places of the students whose it may be."""


def _number(text: str) -> str:
    """Reduce an id to what a spreadsheet leaves of it."""
    return re.sub(r"^0+(?=\d)|\.0$", "", text) if re.fullmatch(r"\d+(?:\.0)?", text) else ""


def _names(student: Student) -> list[str]:
    """Work that was handed in under a name that has since been mended is still that student's."""
    return [student.label, student.name, *student.former, *map(without_number, student.former)]


class Register:
    """The class list and the sheets of an assignment."""

    def __init__(self, assignment: Assignment, submissions: Sequence[Submission]) -> None:
        self.assignment = assignment
        self._submissions = submissions
        self._named: dict[str, set[int]] = {}
        self.students = assignment.students
        self._codes = {sheet.code[3:]: index for index, sheet in enumerate(assignment.sheets)}
        self._labels = {
            fold(label): place for place, each in enumerate(self.students) for label in (*each.former, each.label)
        }
        self._exact = self._index(lambda s: [fold(text) for text in (*_names(s), s.id, s.email)])
        self._near: dict[str, list[int]] | None = None
        self._has_ids, self._has_emails = (any(getattr(s, what) for s in self.students) for what in ("id", "email"))

    def _index(self, keys: Callable[[Student], list[str]]) -> dict[str, list[int]]:
        index: dict[str, list[int]] = {}
        for place, student in enumerate(self.students):
            for key in set(keys(student)) - {""}:
                index.setdefault(key, []).append(place)
        return index

    def find(self, text: str) -> list[int]:
        """Return the students whom a name, id or email fits."""
        if exact := self._exact.get(fold(text)):
            return exact
        self._near = self._near or self._index(lambda s: [*map(loose, _names(s)), "#" + _number(s.id)])
        return self._near.get("#" + _number(text) if _number(text) else loose(text), [])

    def sheet(self, text: str) -> int | Unplaced | None:
        """Read a sheet code, or a version's number or letter."""
        given = re.sub(r"^(?:VERSION|SHEET|VARIANT|V(?=\d))|\s|\.0$", "", text.upper())
        if not given:
            return None
        if code := re.search(r"MK\W?(\w{4})|^([A-Z\d]{4})$", given):
            if (found := self._codes.get(code[1] or code[2])) is not None:
                return found
            if code[1]:
                return Unplaced(
                    "wrong assignment", f'this assignment has no sheet "{text}"; if that is a typo, assign it'
                )
        number = int(given) if given.isdecimal() and len(given) < 7 else ord(given) - 64 if len(given) == 1 else 0
        if self.assignment.versions is None and number:
            return None  # everyone has a sheet of their own, so a version says nothing
        if 0 < number <= len(self.assignment.sheets):
            return number - 1
        return Unplaced("unknown", f'"{text}" is not a version or sheet code of this assignment')

    def _candidates(self, submission: Submission, sheet: int | None) -> list[int] | Unplaced:
        """Return the students whom everything that can be checked fits."""
        student = submission.student
        name = student.name
        ident = student.id if self._has_ids else ""
        email = student.email if self._has_emails else ""
        checkable = (name, ident, email)
        fits = [set(found) for text in (*checkable, submission.sender) if text and (found := self.find(text))]
        if not fits and not any(checkable) and sheet is not None and self.assignment.versions is None:
            return [sheet]  # a student's own sheet has their place in the class
        if not fits:
            return Unplaced("unknown", "nobody in the class list fits" if submission.who else "it has no name")
        places = sorted(set.intersection(*fits))
        # An LMS knows who logged in, whatever it calls them. Elsewhere a stray name or id is a reason to ask.
        words = set(loose(name).split())
        stranger = (
            words and not self.find(name) and not any(words & set(loose(self.students[p].name).split()) for p in places)
        )
        other_id = ident and not self.find(ident) and any(self.students[place].id for place in places)
        if not places or (not submission.quizzed and (stranger or other_id)):
            given = ", ".join(f'"{text}"' for text in dict.fromkeys((name, submission.sender, ident, email)) if text)
            return Unplaced("unknown", f"{given} do not all fit one student", tuple(sorted(set.union(*fits))))
        return places

    def _first_of(self, submission: Submission, places: list[int]) -> list[int]:
        """Take a bare name for the student who is printed with it, if the same table has rows for the others."""
        if submission.source not in self._named:
            rows = (each for each in self._submissions if each.source == submission.source)
            self._named[submission.source] = {found[0] for each in rows if len(found := self.find(each.who)) == 1}
        bare = self.students[places[0]].label == self.students[places[0]].name
        return places[:1] if bare and set(places[1:]) <= self._named[submission.source] else places

    def student(self, submission: Submission, sheet: int | None) -> int | Unplaced:
        """Return the place of the one student whom a submission and its sheet fit."""
        if submission.token and submission.student.name:  # a label that Chainmark itself printed
            return self.labelled(submission.student.name)
        places = self._candidates(submission, sheet)
        if isinstance(places, Unplaced):
            return places
        holders = [place for place in places if self.students[place].sheet == sheet]
        if sheet is not None and self.assignment.versions is None and not holders:
            return Unplaced(
                "unknown", f"the sheet {submission.sheet} was dealt to {self.students[sheet].label}", (*places, sheet)
            )
        places = holders or places
        places = [place for place in places if place < submission.class_size] or places
        if submission.quizzed and len({self.students[place].person for place in places}) == 1:
            places = places[-1:]  # an attempt in an LMS belongs to the sitting that was open when it arrived
        elif len(places) > 1:
            places = self._first_of(submission, places)
        if len(places) > 1:
            labels = " or ".join(f'"{self.students[place].label}"' for place in places)
            return Unplaced(
                "unknown",
                f'it could be from {labels}; assign it, or add a column headed "sheet" with its code',
                tuple(places),
            )
        return places[0]

    def labelled(self, label: str) -> int:
        return self._labels[fold(label)]

    def refusal(self, submission: Submission) -> Unplaced | None:
        """Say why a submission cannot be marked, whoever it is from."""
        if submission.problem:
            return Unplaced("wrong assignment" if submission.foreign else "unreadable", submission.problem)
        if submission.assignment not in ("", self.assignment.id):
            return Unplaced("wrong assignment", "it was made on the answer page of another assignment")
        return None
