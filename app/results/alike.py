"""Puts the class's answers to one part into groups that can be marked together.

Students have different numbers, so answers are alike when Chainmark says the same of them.
"""

from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from chainmark.grader.marking.marks import Mark, Outcome
from chainmark.results.classwork import Marked
from chainmark.results.rulings import Rulings, shows_a_slip
from chainmark.results.scripts import MarkedPart, Script
from chainmark.store.records import Records


class Urgency(IntEnum):
    """How much a group needs the teacher. The last three need no look."""

    WAITING = 0
    PART_MARKS = 1
    NO_MARKS = 2
    BLANK = 3
    RIGHT = 4
    NOT_COUNTED = 5


class Answered(Struct, frozen=True):
    script: Script
    part: MarkedPart
    usual: Mark
    """Its mark apart from any decision about this one student."""

    @property
    def waits(self) -> bool:
        return self.part.mark.outcome is Outcome.REVIEW


class Group(Struct, frozen=True):
    reason: str
    need: Urgency
    answers: list[Answered]

    @property
    def is_slip(self) -> bool:
        """Whether the teacher may change what all of these earn."""
        automatic = self.answers[0].part.automatic
        return automatic.reason == self.reason and shows_a_slip(automatic)


def with_usual_marks(marked: Marked, records: Records, parts: list[tuple[Script, MarkedPart]]) -> list[Answered]:
    for_everyone = [decision for decision in records.decisions if not decision.student]
    rulings = Rulings(marked.assignment, replace(records, decisions=for_everyone))
    return [Answered(script, part, rulings.applied([part], script.student.label)[0].mark) for script, part in parts]


def _need(answer: Answered) -> Urgency:
    usual = answer.usual
    if answer.waits:
        return Urgency.WAITING
    if not usual.available:
        return Urgency.NOT_COUNTED
    if usual.reason == "blank":
        return Urgency.BLANK
    if answer.part.automatic.outcome in (Outcome.CORRECT, Outcome.FOLLOW_THROUGH):
        return Urgency.RIGHT
    return Urgency.PART_MARKS if usual.earned else Urgency.NO_MARKS


def _in_order(answers: list[Answered]) -> list[Answered]:
    """Put what waits first, and the same answer to the same numbers together. Otherwise keep the class list's order.

    On paper, answers with a suggestion come before those without, so that they can be checked at a glance.
    """
    same: dict[object, list[Answered]] = {}
    for answer in sorted(
        answers, key=lambda answer: (not answer.waits, answer.part.paper is not None and answer.usual.suggested is None)
    ):
        typed = tuple(answer.part.typed.split())
        identity = (answer.waits, answer.part.variant, typed) if typed else answer.script.student.label
        same.setdefault(identity, []).append(answer)
    return [answer for run in same.values() for answer in run]


def grouped(marked: Marked, records: Records, name: str) -> list[Group]:
    """Return the groups of a part, the neediest and then the largest first. A decision moves nobody between them."""
    parts = [(script, part) for script in marked.scripts for part in script.parts if part.name == name]
    by_reason: dict[str, list[Answered]] = {}
    for answer in with_usual_marks(marked, records, parts):
        by_reason.setdefault(answer.usual.reason, []).append(answer)
    groups = [Group(reason, min(map(_need, answers)), _in_order(answers)) for reason, answers in by_reason.items()]
    return sorted(groups, key=lambda group: (group.need, -len(group.answers)))
