"""What a kind of part provides. A kind says what is asked and what is true; it never parses, scores or lays out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from string import ascii_lowercase
from typing import Any, ClassVar, Literal, Self, TypeVar

from msgspec import Struct
from msgspec.structs import fields, replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import ZERO, Vector, over_one_denominator, scale
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import (
    NOTHING,
    AfterSteps,
    Fact,
    Known,
    Need,
    SteadyVector,
    TransitionMatrix,
)
from chainmark.grader.parts.scheme import Criterion, Scheme, Working
from chainmark.grader.parts.working import Masks
from chainmark.grader.shapes.numeric import Column, Numbers, Scalar, Unit
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.story import Story

Pick = Callable[[int], int]
"""Returns a random whole number below its argument."""
Slips = Iterator[tuple[str, Any]]
"""Reason codes, each with the answer that the mistake gives."""
Picked = TypeVar("Picked")
_PRINTABLE = ("steps", "state", "states", "number", "counts")


class Option(Struct, frozen=True):
    """A key that a bank may set on a part. It fills the kind's field of the same name."""

    type: Literal[
        "steps",
        "state",
        "states",
        "number",
        "counts",
        "switch",
        "expression",
        "condition",
        "letter",
        "prose",
        "slips",
        "offers",
    ]
    help: str
    default: str | None = None
    """As a bank would write it. With none here or on the kind's field, a bank must set the option."""
    least: int = 1
    follows: bool = False
    """Whether, if it is left out, it repeats the same option of the part before."""


STEPS = Option("steps", "The number of steps, or a range such as 2..5.", "2..4")
ONE_STATE = Option("state", "The state asked about.", "random")
ONE_OR_ALL = Option("state", "The one state asked about. Leave it out to ask for all of them.")


def pick_from(items: Sequence[Picked], pick: Pick, lack: str) -> Picked:
    if not items:
        raise Unanswerable(lack)
    return items[pick(len(items))]


def one_or_all(story: Story, of: int | None, unit: Unit, after: int | None = None) -> Shape:
    if of is None:
        return Column(story.states, story.by_rows, unit=unit, after=after)
    return Scalar(unit=unit, of=of, after=after)


def untidy(numbers: Iterable[Fraction], largest: int = 60) -> list[str]:
    """Return a flaw if the numbers need too large a denominator to be worked by hand."""
    return ["the exact numbers are untidy"] if over_one_denominator(numbers)[1] > largest else []


def steady_from(eigenvector: Vector) -> Known:
    """Return the steady state to which an eigenvector for the eigenvalue 1 commits a student."""
    total = sum(eigenvector, ZERO)
    return SteadyVector().being(scale(eigenvector, 1 / total)) if total else NOTHING


class Kind(Struct, frozen=True, omit_defaults=True, tag_field="ask"):
    """The fields of a kind, and its tag, are saved in assignment.json."""

    skill: ClassVar[str]
    marks: ClassVar[int] = 2
    scheme: ClassVar[Scheme]
    proves: ClassVar[dict[str, Criterion]] = {}
    """For each mistake that shows some method, the last criterion that it shows to be met."""
    single_errors: ClassVar[tuple[str, ...]] = ()
    """The mistakes that lose just one mark, whatever the part is out of."""
    needs: ClassVar[tuple[Need, ...]] = (TransitionMatrix,)
    """The facts that solving reads. The sheet states those that are given, and follow-through replaces any of them."""
    options: ClassVar[dict[str, Option]] = {}
    tolerance: ClassVar[Tolerance | None] = None
    """Used unless the part itself sets one."""
    given_away_by: ClassVar[tuple[str, ...]] = ()
    """What would print this part's answer: ways of giving the chain, or what another kind `prints`."""
    prints: ClassVar[str | None] = None
    """What this part's prompt shows that another part might ask for."""
    worded_by_author: ClassVar[bool] = False
    """Whether the kind has no words of its own for the task, so that a bank must give a prompt."""

    @classmethod
    def ask(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def required_options(cls) -> list[str]:
        """Return the options that a bank must set, because neither they nor their fields have a default."""
        lacking = {field.encode_name for field in fields(cls) if field.required}
        return [name for name, option in cls.options.items() if name in lacking and not option.default]

    @classmethod
    def placeholders(cls) -> list[str]:
        """Return the options that an author's prompt can print."""
        return [name for name, option in cls.options.items() if option.type in _PRINTABLE]

    @property
    def bare(self) -> "Kind":
        """The part's own kind, without any `Wrapper` round it."""
        return self

    @property
    def reads(self) -> tuple[Need, ...]:
        """The kind's `needs`, and those of any expression that the author gave this part."""
        return self.needs

    def complete(self, facts: Facts, pick: Pick) -> Self:
        """Choose whatever the bank left open and that depends on the numbers."""
        return self

    def with_options(self, options: Mapping[str, Any]) -> Self:
        """Return the part with other values in some of its kind's fields."""
        return replace(self, **options)

    def for_a_quiz(self) -> Self:
        """Return the part without any demand on the form of its answer that an LMS's boxes would contradict."""
        return self

    def essence(self) -> Self:
        """Return the part without what makes no real difference between two students' sheets."""
        return self

    def masks(self, facts: Facts) -> Masks:
        """Return what to print in place of the entries of T that this part hides."""
        return {}

    def shape(self, facts: Facts) -> Shape:
        raise NotImplementedError

    def prompt(self, facts: Facts) -> list[Block]:
        """Return the task. An author's own prompt replaces the first block."""
        raise NotImplementedError

    def prompt_hiding(self, facts: Facts, masks: Masks) -> list[Block]:
        """Return the task for a sheet that hides these entries of T. A kind that quotes entries must hide them too."""
        return self.prompt(facts)

    def in_its_letters(self, words: Paragraph) -> Paragraph:
        """Put the letters that this part uses for its matrix and vectors into a kind's usual words."""
        return words

    def form_of_answer(self, facts: Facts) -> str:
        """Return a sentence on how to give the answer, which is printed even after an author's own prompt."""
        return ""

    def solve(self, facts: Facts) -> Any:
        """Return the key, from the fields and `facts` alone, or raise `Unanswerable`."""
        raise NotImplementedError

    def working(self, facts: Facts) -> Working:
        """Return every step of a solution, marking where each criterion but the last is met."""
        raise NotImplementedError

    def slips(self, facts: Facts) -> Slips:
        """Yield mistakes that earn only what they prove. A variant in which one would be accepted is not dealt."""
        yield from ()

    def near_misses(self, facts: Facts, tolerance: Tolerance) -> Slips:
        """Yield mistakes that are worth naming but may fairly score."""
        yield from ()

    def recognises(self, answer: Any, facts: Facts, tolerance: Tolerance) -> Iterable[str]:
        """Name any near miss that gives this wrong answer, and gives too many others for them to be listed."""
        return ()

    def flaws(self, facts: Facts, key: Any) -> Iterable[str]:
        """Return what else makes this variant a poor one."""
        return ()

    def possible(self, answer: Any, facts: Facts) -> bool:
        """Whether every number in an answer is one that a chain could give. The answer may have gaps."""
        shape = self.shape(facts)
        if not isinstance(shape, Numbers) or shape.unit not in ("probability", "count"):
            return True
        entries = [x for x in shape.flat(answer) if x is not None]
        if len(entries) > 1 and not any(entries):
            return False
        most = self.most_counted(facts) if shape.unit == "count" else 1
        return all(0 <= x.numerator <= most * x.denominator for x in entries)

    def most_counted(self, facts: Facts) -> Fraction | int:
        """Return how many individuals there are to count."""
        return facts.population

    @property
    def last_step(self) -> int:
        """The most steps that solving this part can take the chain through."""
        return getattr(self, "steps", 0)

    def line(self, criterion: Criterion) -> str:
        """Return the message that says what meets a criterion in this part."""
        if criterion.line_for_one and getattr(self, "of", None) is not None:
            return criterion.line_for_one
        return criterion.line

    def uses(self, fact: Fact[Any], facts: Facts) -> bool:
        """Whether a student could work this part from their own version of a fact."""
        if isinstance(fact, AfterSteps) and fact.steps > self.last_step:
            return False
        return isinstance(fact, self.reads)

    def teaches(self, answer: Any, facts: Facts) -> Known:
        """Return the facts to which this answer commits a student."""
        return NOTHING

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        """Return the facts that later solutions may quote from this one.

        They are what its key teaches, unless the key only implies them, or the working writes down more.
        """
        return self.teaches(self.solve(facts), facts)

    def may_teach(self, answer: Any, facts: Facts) -> list[Known]:
        """Return each thing that the answer teaches, if a student could go on from it in several ways."""
        return [self.teaches(answer, facts)]

    def teaches_turned(self, answer: Any, facts: Facts) -> Known:
        """Return what an attempt at the answer in the `other_convention` teaches."""
        return NOTHING

    def other_methods(self, facts: Facts) -> Iterable[Any]:
        """Return what other right methods give. They differ from `solve` only when a student's facts disagree."""
        return ()

    def fair_roundings(self, facts: Facts) -> Iterable[Any]:
        """Return what right work gives with a rounding that suits the story, such as to whole individuals."""
        return ()

    def other_convention(self, facts: Facts) -> Iterable[Any]:
        """Return the answer for the transposed matrix, if that is more than the key laid out another way."""
        return ()


def as_stated(facts: Facts, kinds: Iterable[Kind]) -> Facts:
    """Return the facts as a sheet with these parts states them."""
    return facts.stated_for({need for kind in kinds for need in kind.reads})


def after_parts(facts: Facts, earlier: Iterable[Kind]) -> Facts:
    """Return the facts for the working of the part that comes after these."""
    found: dict[Fact[Any], str] = {}
    for letter, kind in zip(ascii_lowercase, earlier, strict=False):
        for fact in kind.finds(facts):
            found.setdefault(fact, letter)
    return replace(facts, found=found)
