"""A class's marks across assignments, and by skill. Only final marks are numbers, and only they are ever added up."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import mean

from msgspec import Struct

from chainmark.generator.issue.assignment import Assignment, SetQuestion, Student
from chainmark.results.classwork import Marked
from chainmark.results.same_people import Person, Roll, doubts, people_on
from chainmark.results.scripts import MarkedPart, Script

SHADES = ((0, "#f2a08c"), (40, "#fbd5b0"), (55, "#fdf3cf"), (70, "#d3e6f3"), (85, "#9cc7e6"))
"""The lowest percentage of each colour. They run from orange to blue, which most colour-blind people can tell apart."""


class Score(Struct, frozen=True):
    """Marks out of a total, or else a word for why there are none. With neither, it is a blank."""

    earned: float = 0
    available: int = 0
    word: str = ""

    @property
    def percent(self) -> float | None:
        return 100 * self.earned / self.available if self.available else None


class Topic(Struct, frozen=True):
    """The heading of a column."""

    title: str
    detail: str = ""


class HeatMap(Struct, frozen=True):
    title: str
    explanation: str
    columns: list[Topic]
    rows: list[list[Score]]
    """One for each of the markbook's students."""

    @property
    def means(self) -> list[float | None]:
        """The mean percentage in each column, of those who have one."""
        columns = ([row[place].percent for row in self.rows] for place in range(len(self.columns)))
        known = ([percent for percent in column if percent is not None] for column in columns)
        return [mean(percents) if percents else None for percents in known]


class Markbook(Struct, frozen=True):
    title: str
    students: list[str]
    by_assignment: HeatMap
    by_skill: list[HeatMap]
    """First attempts, and then second attempts. Either is left out if it would be empty."""
    notes: list[str]

    @property
    def heat_maps(self) -> list[HeatMap]:
        return [self.by_assignment, *self.by_skill]


class DatedMarks(Struct, frozen=True):
    folder: str
    date: str
    marked: Marked


def whole(percent: float) -> int:
    """Round half up, as a spreadsheet does."""
    return int(percent + 0.5)


def shade(percent: float) -> str:
    return next(colour for least, colour in reversed(SHADES) if whole(percent) >= least)


def _total(parts: Iterable[MarkedPart]) -> Score:
    marks = [part.mark for part in parts]
    return Score(sum(mark.earned for mark in marks), sum(mark.available for mark in marks))


def _skills(question: SetQuestion, part: MarkedPart) -> tuple[str, ...]:
    """A part tests the skill of its kind, unless the author gave its question other skills."""
    own = question.variants[part.variant].parts[part.index].bare.skill
    return (own,) if own in question.skills else question.skills


class _Attempts:
    """One student's final marks in first attempts or in second ones."""

    def __init__(self) -> None:
        self.parts: list[MarkedPart] = []
        self.by_skill: dict[str, list[MarkedPart]] = {}

    def add(self, assignment: Assignment, script: Script) -> None:
        if script.status != "final":
            return
        for part in (part for part in script.parts if part.mark.available):
            self.parts.append(part)
            for skill in _skills(assignment.questions[part.question], part):
                self.by_skill.setdefault(skill, []).append(part)


class _Work:
    """One assignment's scripts, by student and sitting."""

    def __init__(self, dated: DatedMarks) -> None:
        self.dated, self.assignment = dated, dated.marked.assignment
        self.begun = bool(dated.marked.handed_in)
        self._scripts: dict[str, dict[int, Script]] = {}
        for script in sorted(dated.marked.scripts, key=lambda script: script.student.sitting):
            self._scripts.setdefault(script.student.person, {})[script.student.sitting] = script
        self.sittings = sorted({1, *(script.student.sitting for script in dated.marked.scripts)})
        self.roll = Roll(self.assignment, [each[min(each)].student for each in self._scripts.values()])

    def scripts_of(self, person: Person, place: int) -> dict[int, Script]:
        return self._scripts[person.listed[place].person] if place in person.listed else {}

    def score(self, script: Script | None) -> Score:
        if script is None:
            return Score()
        if not self.begun:
            return Score(word="not marked")
        return _total(script.parts) if script.status == "final" else Score(word=script.status)

    def topic(self, sitting: int, titles: Counter[str]) -> Topic:
        details = [self.dated.date]
        if titles[self.assignment.title] > 1:
            details.append(self.dated.folder)
        if self.assignment.follows:
            details.append("follow-up")
        if sitting > 1:
            details.append("resit" if sitting == 2 else f"resit {sitting - 1}")
        return Topic(self.assignment.title, "\n".join(details))


def _attempts(person: Person, works: Sequence[_Work]) -> tuple[_Attempts, _Attempts]:
    """Part first attempts from second ones. The resit of a student who was absent is their first attempt."""
    first, second = _Attempts(), _Attempts()
    for place, work in enumerate(works):
        handed_in = [script for script in work.scripts_of(person, place).values() if script.parts]
        for number, script in enumerate(handed_in):
            (second if number or work.assignment.follows else first).add(work.assignment, script)
    return first, second


def _by_assignment(people: Sequence[Person], works: Sequence[_Work], firsts: Sequence[_Attempts]) -> HeatMap:
    titles = Counter(work.assignment.title for work in works)
    columns = [work.topic(sitting, titles) for work in works for sitting in work.sittings]
    rows = []
    for person, first in zip(people, firsts, strict=True):
        row = []
        for place, work in enumerate(works):
            scripts = work.scripts_of(person, place)
            row += [work.score(scripts.get(sitting)) for sitting in work.sittings]
        rows.append([*row, _total(first.parts)])
    explanation = (
        "Overall adds up the final marks of first attempts. Absent and provisional work is in no total or mean."
        " A blank means that the student was not set the work."
    )
    return HeatMap("By assignment", explanation, [*columns, Topic("Overall", "first attempts")], rows)


def _by_skill(title: str, explanation: str, attempts: Sequence[_Attempts]) -> Iterator[HeatMap]:
    skills = sorted({skill for each in attempts for skill in each.by_skill})
    if skills:
        rows = [[_total(each.by_skill.get(skill, ())) for skill in skills] for each in attempts]
        yield HeatMap(title, explanation, [Topic(skill[:1].upper() + skill[1:]) for skill in skills], rows)


def _as_listed(person: Person, works: Sequence[_Work]) -> Student:
    """Prefer the teacher's latest spelling to one that the student typed."""
    return person.listed[max(person.listed, key=lambda place: (bool(works[place].assignment.students), place))]


def _row_names(people: Sequence[Person], works: Sequence[_Work]) -> list[str]:
    """Name each student, with whatever tells apart any who would look the same."""
    students = [_as_listed(person, works) for person in people]
    counts = Counter(student.label for student in students)
    names = []
    for person, student in zip(people, students, strict=True):
        aside = student.id or student.email or works[min(person.listed)].dated.folder
        names.append(f"{student.label} [{aside}]" if counts[student.label] > 1 else student.label)
    return names


def _notes(works: Sequence[_Work]) -> Iterator[str]:
    seen: dict[str, str] = {}
    for work in works:
        folder, marked = work.dated.folder, work.dated.marked
        if not work.begun:
            yield f"{folder} has no marks yet."
        elif not work.assignment.students:
            yield f"{folder} has no class list, so anyone who did not hand it in is blank, and not absent."
        if any(script.status == "provisional" for script in marked.scripts):
            yield f"{folder}: some marks are provisional, and will count when you finish marking."
        if any(problem.open and not problem.holds for problem in marked.problems):
            yield f"{folder}: some work is not matched to a student yet, so somebody may be wrongly shown as absent."
        if work.assignment.id in seen:
            yield f"{folder} looks like a copy of {seen[work.assignment.id]}. Both are counted."
        seen[work.assignment.id] = folder


def markbook(assignments: Sequence[DatedMarks]) -> Markbook:
    """Put together the marks of assignments that are given oldest first."""
    works = list(map(_Work, assignments))
    people = people_on([work.roll for work in works])
    attempts = [_attempts(person, works) for person in people]
    firsts, seconds = [first for first, _ in attempts], [second for _, second in attempts]
    by_skill = [
        *_by_skill("By skill", "The final marks of first attempts, on the parts that test each skill.", firsts),
        *_by_skill("Second attempts by skill", "The same for resits and follow-ups.", seconds),
    ]
    classes = ", ".join(dict.fromkeys(work.assignment.group for work in works if work.assignment.group))
    return Markbook(
        f"Record of marks: {classes}" if classes else "Record of marks",
        _row_names(people, works),
        _by_assignment(people, works, firsts),
        by_skill,
        [*_notes(works), *doubts(people)],
    )
