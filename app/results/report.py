"""The figures of the class report."""

from collections import Counter
from statistics import mean, median

from msgspec import Struct

from chainmark.generator.issue.assignment import wording_of
from chainmark.generator.render.engine import reason_name
from chainmark.grader.marking.marks import Outcome
from chainmark.grader.text.document import Paragraph
from chainmark.results.classwork import Marked
from chainmark.results.other_sheets import UNEXPLAINED, KeyIndex, figures
from chainmark.results.rulings import mistake_in
from chainmark.results.scripts import MarkedPart

_NOT_MISTAKES = (*UNEXPLAINED, "teacher", "voided")
_MOST_LISTED = 50


class PartFigures(Struct, frozen=True):
    name: str
    task: Paragraph
    percent: int | None
    """The share of its marks that the class earned, leaving out answers under review."""
    blank: int
    commonest: str | None
    commonest_name: str


class Mistake(Struct, frozen=True):
    reason: str
    name: str
    students: list[str]
    parts: list[str]


class Coincidence(Struct, frozen=True):
    student: str
    parts: list[str]
    classmate: str


class Report(Struct, frozen=True):
    mean: float | None
    median: float | None
    bands: list[int]
    """How many students scored 0-9%, 10-19% and so on, up to 90-100%."""
    parts: list[PartFigures]
    mistakes: list[Mistake]
    coincidences: list[Coincidence]


def _keys_met(marked: Marked, position: int, question: int, index: int) -> KeyIndex:
    """Index the key that each student had for the part at this position in a script."""
    assignment = marked.assignment
    keys = []
    for script in marked.scripts:
        if script.parts:
            place = script.parts[position].variant
        else:
            place = assignment.sheets[script.student.sheet].variants[question]
        keys.append(assignment.questions[question].variants[place].keys[index])
    return KeyIndex(keys)


def _coincidences(marked: Marked) -> list[Coincidence]:
    """Find wrong answers that no known slip explains, and that are the key of one classmate's variant."""
    suspects = [
        (s, p) for s in marked.scripts for p in s.parts if p.automatic.reason in UNEXPLAINED and "." in p.mark.read
    ]
    names = {part.name for _, part in suspects}
    indexes = {
        name: _keys_met(marked, position, question, index)
        for position, (name, (question, index)) in enumerate(marked.assignment.part_names().items())
        if name in names
    }
    found: dict[tuple[str, str], list[str]] = {}
    for script, part in suspects:
        holders = [marked.scripts[place].student.label for place in indexes[part.name].places(figures(part.mark.read))]
        if holders and script.student.label not in holders:
            classmate = holders[0]
            if len(holders) > 1:
                classmate += f" and {len(holders) - 1} more"
            found.setdefault((script.student.label, classmate), []).append(part.name)
    listed = [Coincidence(student, parts, classmate) for (student, classmate), parts in found.items()]
    return sorted(listed, key=lambda each: -len(each.parts))[:_MOST_LISTED]


def _is_mistake(part: MarkedPart) -> bool:
    return part.mark.outcome is Outcome.INCORRECT and mistake_in(part) not in _NOT_MISTAKES


def _part_figures(marked: Marked, place: int, name: str) -> PartFigures:
    question, index = marked.assignment.part_names()[name]
    parts = [script.parts[place] for script in marked.handed_in]
    counted = [part.mark for part in parts if part.mark.outcome is not Outcome.REVIEW and part.mark.available]
    percent = round(100 * sum(m.earned for m in counted) / sum(m.available for m in counted)) if counted else None
    commonest = Counter(mistake_in(part) for part in parts if _is_mistake(part)).most_common(1)
    task = wording_of(marked.assignment.questions[question].variants[0]).prompts[index][0]
    assert isinstance(task, Paragraph)
    blank = sum(mark.outcome is Outcome.BLANK for mark in counted)
    if not commonest:
        return PartFigures(name, task, percent, blank, None, "")
    [(reason, _)] = commonest
    return PartFigures(name, task, percent, blank, reason, reason_name(reason, marked.policy(parts[0])))


def _was_asked(marked: Marked, name: str) -> bool:
    return not marked.assignment.questions[marked.assignment.part_names()[name][0]].dropped


def class_report(marked: Marked) -> Report:
    percents = [100 * script.earned / script.available for script in marked.handed_in if script.available]
    bands = Counter(min(9, int(percent // 10)) for percent in percents)
    made: dict[tuple[str, str], list[tuple[str, str]]] = {}
    for script in marked.scripts:
        for part in filter(_is_mistake, script.parts):
            reason = mistake_in(part)
            named = (reason, reason_name(reason, marked.policy(part)))
            made.setdefault(named, []).append((script.student.label, part.name))
    names = list(marked.assignment.part_names())
    mistakes = [
        Mistake(
            *named,
            list(dict.fromkeys(student for student, _ in each)),
            sorted({part for _, part in each}, key=names.index),
        )
        for named, each in made.items()
    ]
    return Report(
        round(mean(percents), 1) if percents else None,
        round(median(percents), 1) if percents else None,
        [bands[band] for band in range(10)],
        [_part_figures(marked, place, name) for place, name in enumerate(names) if _was_asked(marked, name)],
        sorted(mistakes, key=lambda mistake: -len(mistake.students)),
        _coincidences(marked),
    )
