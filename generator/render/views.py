"""What the templates are given: sheets, questions and parts, with nothing left to work out."""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment, SetQuestion, Student, Variant, wording_of
from chainmark.generator.render.answer_boxes import LARGE, USUAL, AnswerSpace, Sizes, answer_space
from chainmark.generator.render.large_print import legible
from chainmark.generator.render.solution import WorkedSolution, worked_solution
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.shape import Field, Sentences, Shape, Sketch, Ticks
from chainmark.grader.text.accuracy import accuracy_of
from chainmark.grader.text.decimals import localised_paragraph
from chainmark.grader.text.document import Block, Diagram, Options, Paragraph
from chainmark.grader.text.language import Language
from chainmark.grader.text.markup import join, paragraph


class Form(Struct, frozen=True):
    """Where one part's answer is typed."""

    name: str
    fields: tuple[Field, ...]


class PartView(Struct, frozen=True):
    name: str
    letter: str
    marks: int
    task: Block
    """The paragraph of the prompt that says what to do."""
    prompt: tuple[Block, ...]
    form: Form
    ticks: tuple[str, ...]
    """Labels to tick on paper."""
    lines: int
    """Lines of room for the answer and its working."""
    ruled: bool
    space: AnswerSpace
    """The boxes and the room for working in a PDF."""
    solution: WorkedSolution | None = None

    @property
    def completes_diagram(self) -> bool:
        """Whether the answer is written on the diagram that ends the prompt."""
        return not self.ruled and isinstance(self.prompt[-1], Diagram)

    @property
    def lead(self) -> tuple[Block, ...]:
        """The prompt as far as its task, with any change to the chain that later parts rely on."""
        return self.prompt[: self.prompt.index(self.task) + 1]

    @property
    def working(self) -> tuple[Block, ...]:
        return self.solution.blocks if self.solution else ()

    @property
    def answer(self) -> Paragraph | None:
        return self.solution.answer if self.solution else None


class QuestionView(Struct, frozen=True):
    number: int
    marks: int
    introduction: tuple[Block, ...]
    parts: tuple[PartView, ...]


class SheetView(Struct, frozen=True):
    name: str
    """Empty where the student writes it in."""
    code: str
    version: int | None
    questions: list[QuestionView]
    large_print: bool = False

    @property
    def total(self) -> int:
        return sum(question.marks for question in self.questions)


class SheetChoice(Struct, frozen=True, gc=False):
    """Which sheet to show, and how."""

    index: int
    name: str
    solved: bool
    large_print: bool = False


def with_note(prompt: tuple[Block, ...], note: str) -> tuple[Block, ...]:
    """Add a sentence to the first paragraph of a prompt."""
    assert isinstance(prompt[0], Paragraph)
    return (join(prompt[0], Paragraph((note,))), *prompt[1:]) if note else prompt


def _with_hint(prompt: tuple[Block, ...], hint: Paragraph | None) -> tuple[Block, ...]:
    return (prompt[0], hint, *prompt[1:]) if hint else prompt


@lru_cache(maxsize=256)
def _fields(shape: Shape, language: Language) -> tuple[Field, ...]:
    return shape.fields(language)


def question_view(
    number: int, record: SetQuestion, variant: Variant, *, solved: bool, sizes: Sizes = USUAL
) -> QuestionView:
    """Lay out one variant. Unless it is `solved`, the view holds no answer that a template could leak."""
    facts, wording = record.facts(variant), wording_of(variant)
    language, parts = facts.story.language, []
    prompts = map(with_note, wording.prompts, wording.accuracy)
    if variant.hints:
        prompts = map(_with_hint, prompts, variant.hints)
    for letter, kind, policy, prompt in zip(ascii_lowercase, variant.parts, record.policies, prompts, strict=False):
        shape, task, place = kind.shape(facts), prompt[0], ascii_lowercase.index(letter)
        if place in wording.changed[:1]:
            prompt = (*wording.change, *prompt)
        fields, room = _fields(shape, language), shape.room()
        ticks = fields[0].labels if isinstance(fields[0], Ticks) and not isinstance(prompt[-1], Options) else ()
        ruled = not isinstance(fields[0], Sketch)
        lines = room
        if room and not isinstance(fields[0], Sketch | Sentences):
            lines = min(12, max(room, 2) + min(policy.marks, 5) - 1)
        solution = worked_solution(kind, facts, policy, variant.parts[:place]) if solved else None
        form = Form(f"{number}{letter}", fields)
        space = answer_space(shape, policy.marks, prompt, language, sizes)
        parts.append(
            PartView(form.name, letter, policy.marks, task, prompt, form, ticks, lines, ruled, space, solution)
        )
    return QuestionView(number, record.marks, wording.introduction, tuple(parts))


def _for_an_exercise_book(part: PartView, language: Language) -> PartView:
    """Leave nothing to be written on the sheet itself."""
    prompt = part.prompt
    if part.completes_diagram:
        prompt = (*prompt[:-2], *with_note(prompt[-2:], language.phrase("Copy it into your book first.")))
    if part.ticks and part.ticks != (language.phrase("Yes"), language.phrase("No")):
        choices = language.phrase("Choose from: {choices}.", choices=language.phrase("; ").join(part.ticks))
        prompt = (*prompt, Paragraph((choices,)))
    return replace(part, task=prompt[len(part.lead) - 1], prompt=prompt, ticks=(), lines=0, ruled=True)


def _enlarged(view: QuestionView, language: Language) -> QuestionView:
    parts = tuple(replace(part, prompt=legible(part.prompt, language)) for part in view.parts)
    return replace(view, introduction=legible(view.introduction, language), parts=parts)


def accuracy_rule(tolerance: Tolerance, language: Language) -> Paragraph:
    if tolerance.rule == "exact":
        return language.say("Unless a question says otherwise, give numerical answers exactly.")
    return language.say(
        "Unless a question says otherwise, give numerical answers exactly or {accuracy}.",
        accuracy=accuracy_of(tolerance, language),
    )


def convention(language: Language, *, by_rows: bool) -> Paragraph:
    if by_rows:
        return language.say("In a transition matrix $T$, each row holds the probabilities of moving from one state.")
    return language.say("In a transition matrix $T$, each column holds the probabilities of moving from one state.")


def _conventions_allowed(assignment: Assignment) -> Paragraph:
    language = assignment.language
    usual = convention(language, by_rows=assignment.by_rows)
    if assignment.by_rows:
        other = language.say("You may use columns instead, if you are consistent.")
    else:
        other = language.say("You may use rows instead, if you are consistent.")
    if all(policy.accept_transpose for question in assignment.questions for policy in question.policies):
        return join(usual, other)
    return usual


def instructions(assignment: Assignment) -> Paragraph:
    own = localised_paragraph(paragraph(assignment.instructions), assignment.language)
    return join(own, accuracy_rule(assignment.tolerance, assignment.language), _conventions_allowed(assignment))


def _view_of(assignment: Assignment, index: int, variant: int, solved: bool, sizes: Sizes = USUAL) -> QuestionView:
    record = assignment.questions[index]
    return question_view(index + 1, record, record.variants[variant], solved=solved, sizes=sizes)


class Views:
    """Builds the views of an assignment, keeping enough that a class is worked out once for all its formats."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.question = lru_cache(maxsize=2000)(partial(_view_of, assignment))

    def as_printed(self, index: int, variant: int, *, solved: bool, large_print: bool) -> QuestionView:
        """Return a question as the assignment's layout and the student's size of print have it."""
        language = self.assignment.language
        if large_print:
            view = _enlarged(self.question(index, variant, solved, LARGE), language)
        else:
            view = self.question(index, variant, solved)
        if self.assignment.layout == "compact" and not solved:
            return replace(view, parts=tuple(_for_an_exercise_book(part, language) for part in view.parts))
        return view

    @property
    def numbers_versions(self) -> bool:
        return self.assignment.versions is not None and len(self.assignment.sheets) > 1

    def sheet(self, choice: SheetChoice) -> SheetView:
        sheet = self.assignment.sheets[choice.index]
        questions = [
            self.as_printed(q, sheet.variants[q], solved=choice.solved, large_print=choice.large_print)
            for q in self.assignment.questions_on(sheet)
        ]
        version = choice.index + 1 if self.numbers_versions else None
        return SheetView(choice.name, sheet.code, version, questions, choice.large_print)

    def worksheets(self, students: Iterable[Student]) -> Iterator[SheetChoice]:
        """Yield a copy for each of these students, or of each version if there is no class list."""
        if not self.assignment.students:
            for index in range(len(self.assignment.sheets)):
                yield SheetChoice(index, "", solved=False)
        for student in students:
            yield SheetChoice(student.sheet, student.label, solved=False, large_print=student.large_print)

    def solutions(self, sheets: Iterable[int]) -> Iterator[SheetChoice]:
        """Yield each of these sheets that is in use, with a name only if it is one student's own."""
        owners, in_use = {}, set(self.assignment.sheets_in_use())
        if self.assignment.versions is None:
            owners = {student.sheet: student.label for student in self.assignment.students}
        for index in sheets:
            if index in in_use:
                yield SheetChoice(index, owners.get(index, ""), solved=True)

    def common(self) -> dict[str, object]:
        assignment = self.assignment
        return {
            "title": assignment.title,
            "instructions": instructions(assignment),
            "total": assignment.marks,
            "paper": assignment.paper,
            "layout": assignment.layout,
        }
