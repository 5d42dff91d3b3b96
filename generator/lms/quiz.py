"""Recasts variants as what an LMS can mark: boxes with intervals from the grader's tolerance rules, and choices."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment, SetQuestion, part_name, wording_of
from chainmark.generator.lms import prompts
from chainmark.generator.lms.layout import Asked, QuizLayout
from chainmark.generator.progress import Track
from chainmark.generator.render.solution import WorkedSolution, worked_solution
from chainmark.generator.render.views import with_note
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.tolerance import THREE_FIGURES, Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.amount import Amount
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.shape import Boxes
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.document import Block, Diagram, Options, Paragraph
from chainmark.grader.text.language import Language

Interval = tuple[Fraction, Fraction]


class Recasting(NamedTuple):
    """What became of a part in one variant."""

    question: int
    part: int
    how: str
    """Nothing, if the part was exported as it is."""
    exported: bool = True


class Box(Struct, frozen=True):
    key: Fraction
    intervals: list[Interval]


class Menu(Struct, frozen=True):
    labels: tuple[str, ...]
    answers: tuple[str, ...]
    """What each label stands for, as the grader reads it."""
    right: int


class QuizPart(Struct, frozen=True):
    index: int
    letter: str
    kind: Kind
    facts: Facts
    policy: Policy
    """As it is on paper."""
    task: tuple[Block, ...]
    tolerance: Tolerance
    recast: str = ""
    """What was changed, for the teacher."""
    typing: tuple[str, ...] = ()
    """The sentences that tell a student how to enter the answer."""
    shape: Numbers | None = None
    """That of the whole answer, unless it is a choice."""
    grid: Boxes = Boxes()
    boxes: tuple[Box, ...] = ()
    transposable: bool = False
    pick: Menu | None = None
    entry: int | None = None
    """The one number of the whole answer that is asked for, if it was cut down."""
    change: tuple[Block, ...] = ()
    """Brings in the second matrix, if this part needs it."""
    brings_change: bool = True
    """False if an earlier part of the same item has brought it in."""

    @property
    def marks(self) -> int:
        return self.policy.marks

    @property
    def language(self) -> Language:
        return self.facts.story.language

    @property
    def solution(self) -> WorkedSolution:
        return worked_solution(self.kind, self.facts, self.policy)

    def answer_line(self, solution: WorkedSolution) -> Paragraph:
        return self.language.say("Answer: {answer}", answer=solution.answer)

    @property
    def prompt(self) -> tuple[Block, ...]:
        pinning = self.language.lookup(self.shape.pinning) if self.shape and self.shape.pinning else ""
        return with_note(self.task, " ".join((pinning, *self.typing)).strip())

    @property
    def rows(self) -> list[tuple[str, list[int]]]:
        """Each row's heading, with the places of its boxes."""
        width = len(self.grid.columns)
        return [(heading, list(range(i * width, (i + 1) * width))) for i, heading in enumerate(self.grid.rows)]

    @property
    def asked(self) -> Asked:
        if self.pick:
            return Asked(self.index, self.tolerance, menu=tuple(zip(self.pick.labels, self.pick.answers, strict=True)))
        return Asked(self.index, self.tolerance, len(self.boxes), len(self.grid.columns), self.entry)


class QuizItem(Struct, frozen=True):
    code: str
    variant: int
    introduction: tuple[Block, ...]
    convention: str
    parts: tuple[QuizPart, ...]
    left_out: dict[str, str]
    """The letters of the parts that are missing, each with the reason."""

    @property
    def diagrams(self) -> list[Diagram]:
        return [block for block in self.introduction if isinstance(block, Diagram)]

    @property
    def separators(self) -> str:
        """How to write a decimal, if any part asks for one."""
        if any(part.shape and not _is_whole(part.shape) for part in self.parts):
            return prompts.separators(self.parts[0].language)
        return ""


@lru_cache(maxsize=2048)
def _intervals(n: int, d: int, tolerance: Tolerance, count: bool) -> list[Interval]:
    return tolerance.intervals(Fraction(n, d), count=count)


def make_box(key: Fraction, tolerance: Tolerance, *, count: bool) -> Box:
    return Box(key, _intervals(*key.as_integer_ratio(), tolerance, count))


def _is_whole(shape: Numbers) -> bool:
    return shape.unit == "whole" or (isinstance(shape, Amount) and shape.made_whole)


def _numbers(part: QuizPart, shape: Numbers) -> QuizPart:
    kind, facts, policy = part.kind, part.facts, part.policy
    key = kind.solve(facts)
    keys, tolerance, recast = shape.pinned(key), shape.rule(policy.tolerance), ""
    if tolerance.rule == "exact" and not _is_whole(shape):
        tolerance, recast = THREE_FIGURES, "asks for decimals to 3 significant figures, not exact fractions"
    boxes = tuple([make_box(x, tolerance, count=shape.unit == "count") for x in keys])
    if _is_whole(shape):
        typing = prompts.whole_number(part.language)
    elif shape.unit == "percent":
        typing = prompts.percentages(tolerance, part.language)
    else:
        typing = prompts.decimals(tolerance, part.language, several=len(keys) > 1)
    grid = shape.fields(part.language)[0]
    assert isinstance(grid, Boxes)
    return replace(
        part,
        tolerance=tolerance,
        recast=recast or (f"adds an instruction: {shape.pinning.rstrip('.')}" if shape.pinning else ""),
        typing=(typing,),
        shape=shape,
        grid=grid,
        boxes=boxes,
        transposable=isinstance(shape, Square) and policy.accept_transpose,
    )


def _choice(part: QuizPart, shape: Choice) -> QuizPart:
    kind, facts = part.kind, part.facts
    key, size = kind.solve(facts), len(shape.labels)
    values: list[tuple[int, ...]] = [(index,) for index in range(size)]
    labels = shape.labels
    if shape.many:
        # Tick boxes earn part marks for guesses in an LMS, so whole answers are offered instead.
        slips = {value for _, value in kind.slips(facts)}
        turns = {tuple(sorted((x + turn) % size for x in key)) for turn in range(size)}
        small = {value for n in range(3 if size <= 4 else 1) for value in combinations(range(size), n)}
        values = sorted({*slips, *turns, *small}, key=lambda value: (len(value), value))
        labels = tuple(ascii_uppercase[: len(values)])
        options = Options(
            tuple(zip(labels, (shape.show(value, part.tolerance, part.language) for value in values), strict=True))
        )
        part = replace(part, task=(*part.task, options), recast="is a choice of one list of states, not tick boxes")
    answers = tuple(shape.write(value, part.tolerance) for value in values)
    return replace(part, pick=Menu(labels, answers, values.index(key)))


def quiz_item(code: str, record: SetQuestion, place: int) -> QuizItem:
    variant = record.variants[place]
    facts, wording = record.facts(variant), wording_of(variant)
    language, parts, left_out = facts.story.language, list[QuizPart](), {}
    for index, (kind, policy, task) in enumerate(zip(variant.parts, record.policies, wording.prompts, strict=True)):
        kind = kind.for_a_quiz()
        shape, letter = kind.shape(facts), ascii_lowercase[index]
        if not isinstance(shape, Numbers | Choice):
            left_out[letter] = (
                "an LMS cannot mark a drawing, a written answer, or an answer that has many equivalent forms"
            )
            continue
        part = QuizPart(index, letter, kind, facts, policy, task, policy.tolerance)
        if index in wording.changed:
            part = replace(part, change=wording.change, brings_change=not any(each.change for each in parts))
        parts.append(_choice(part, shape) if isinstance(shape, Choice) else _numbers(part, shape))
    convention = prompts.convention(language, by_rows=facts.story.by_rows)
    return QuizItem(code, place, wording.introduction, convention, tuple(parts), left_out)


class Quiz:
    """An assignment's variants, question by question, with a tally of what had to be recast or left out."""

    def __init__(self, assignment: Assignment, track: Track) -> None:
        self.assignment = assignment
        self.track = track
        self.changes = Counter[Recasting]()
        self.layout: QuizLayout = {}
        self.advice: list[str] = []
        """What the teacher must do in this LMS."""

    def items(self, question: int, places: range | None = None) -> Iterator[QuizItem]:
        """Yield each variant once, or those at these places, under the code of the first sheet that has it."""
        record = self.assignment.questions[question]
        if record.dropped:
            return
        codes = {sheet.variants[question]: sheet.code for sheet in reversed(self.assignment.sheets)}
        places = places or range(len(record.variants))
        for place in self.track(places, len(places), f"Question {question + 1}"):
            item = quiz_item(f"{codes[place]}-{question + 1}", record, place)
            for letter, reason in item.left_out.items():
                self.leave_out(question, ascii_lowercase.index(letter), reason)
            if item.parts:
                yield item

    def tally(self, question: int, item: QuizItem, parts: Sequence[QuizPart]) -> None:
        """Note that these parts of an item were exported."""
        self.changes.update(Recasting(question, part.index, part.recast) for part in parts)
        self.layout.setdefault(question, {}).setdefault(item.variant, []).extend(part.asked for part in parts)

    def leave_out(self, question: int, index: int, reason: str) -> None:
        self.changes[Recasting(question, index, f"is left out: {reason}", exported=False)] += 1

    @property
    def empty(self) -> bool:
        return not any(change.exported for change in self.changes)

    @property
    def marks(self) -> int:
        """What the exported parts are worth."""
        parts = {(change.question, change.part) for change in self.changes if change.exported}
        return sum(self.assignment.questions[question].policies[index].marks for question, index in parts)

    def _change_note(self, change: Recasting) -> str:
        name = part_name(change.question, change.part)
        times, variants = self.changes[change], len(self.assignment.questions[change.question].variants)
        if times < variants:
            return f"Part {name} {change.how} (in {times} of {variants} variants)."
        return f"Part {name} {change.how}."

    def notes(self) -> list[str]:
        notes = [self._change_note(change) for change in sorted(self.changes) if change.how]
        if self.empty:
            return notes
        if self.marks < self.assignment.marks:
            notes.append(f"The quiz holds {self.marks} of the assignment's {self.assignment.marks} marks.")
        return notes + self.advice
