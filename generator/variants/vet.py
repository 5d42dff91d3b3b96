"""The rules that a variant must pass before a student is given it."""

from collections.abc import Container, Hashable, Iterator
from string import ascii_lowercase
from typing import Any

from msgspec import Struct

from chainmark.generator.bank.model import Question
from chainmark.generator.variants.draw import draw_basis, draw_facts, draw_part
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.expression import Name, walk
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.blanks import check_blanks
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, as_stated
from chainmark.grader.parts.known import Population, Start, TransitionMatrix
from chainmark.grader.parts.readings import takes_work
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import MAX_ANSWER_LENGTH, Shape


class Flaw(Struct, frozen=True):
    """One way in which a draw can fail."""

    part: int | None
    text: str
    firm: bool = False
    """A firm rule is never excused, because without it the part has no answer to mark against."""

    def __str__(self) -> str:
        return self.text if self.part is None else f"part ({ascii_lowercase[self.part]}): {self.text}"


class Candidate(Struct, frozen=True):
    facts: Facts
    parts: tuple[Kind, ...]

    @property
    def stated(self) -> Facts:
        """The facts that the parts may read."""
        return as_stated(self.facts, self.parts)


def _unprinted_letters(question: Question) -> set[str]:
    printed = [term for part in question.parts for each in part.prompt.expressions for term in walk(each)]
    if any(map(takes_work, printed)):
        return set()
    return set(question.letters) - {term.name for term in printed if isinstance(term, Name)}


def identity(question: Question, draw: Candidate) -> Hashable:
    """Return what makes two variants the same for a student who wants to copy."""
    facts = draw.facts
    hidden = _unprinted_letters(question) if question.letters else ()
    return (
        facts.fingerprint if question.needs(TransitionMatrix) else None,
        tuple([x.as_integer_ratio() for x in facts.start]) if question.needs(Start) else None,
        facts.population if question.needs(Population) else None,
        tuple([x for name, x in facts.numbers.items() if name not in hidden]),
        facts.second and (facts.second.chain.fingerprint, facts.second.after),
        tuple([part.essence() for part in draw.parts]),
    )


def _unanswerable(index: int | None, error: Unanswerable) -> Flaw:
    return Flaw(index, f"it cannot be set, because {error}", firm=True)


CHAIN_IN_USE = Flaw(None, "another student has its chain")


def draw_variant(question: Question, rng: Stream, used: Container[Hashable] = ()) -> Candidate | Flaw:
    """Draw one variant, stopping early if its chain is one of those that are `used`."""
    try:
        basis = draw_basis(question, rng)
        if (basis.lettering or basis.chain.fingerprint) in used:
            return CHAIN_IN_USE
        facts = draw_facts(question, basis, rng)
        check_blanks(question.introductory_prose(facts.story), facts)
    except Unanswerable as error:
        return _unanswerable(None, error)
    stated = question.stated(facts)
    parts: list[Kind] = []
    try:
        for part in question.parts:
            check_blanks(part.prose, facts)
            parts.append(draw_part(part, parts[-1] if parts else None, stated, rng))
    except Unanswerable as error:
        return _unanswerable(len(parts), error)
    return Candidate(facts, tuple(parts))


def _chain_rules(question: Question, facts: Facts) -> Iterator[Flaw]:
    if not question.needs(TransitionMatrix) or (question.letters and _unprinted_letters(question)):
        return
    if facts.chain.doubly_stochastic:
        yield Flaw(None, "rows and columns both sum to 1")
    if facts.chain.rank_one:
        yield Flaw(None, "every state leads on with the same probabilities")
    if question.needs(Start) and facts.chain.keeps(facts.start):
        yield Flaw(None, "the start is already steady")


def _flaws(kind: Kind, shape: Shape, key: Any, facts: Facts, tolerance: Tolerance) -> Iterator[str]:
    if shape.on_tie(key, tolerance):
        yield "the answer lies on a rounding tie"
    if isinstance(shape, Scalar) and key in (0, 1):
        yield "the answer is just 0 or 1"
    yield from kind.flaws(facts, key)


def broken_rules(question: Question, draw: Candidate) -> Iterator[Flaw]:
    """Yield the rules that a draw breaks, cheapest first, since a dealer stops at one."""
    facts = question.stated(draw.facts)
    yield from _chain_rules(question, facts)
    solved = []
    for index, (kind, plan) in enumerate(zip(draw.parts, question.parts, strict=True)):
        try:
            key = kind.solve(facts)
        except Unanswerable as error:
            yield _unanswerable(index, error)
            return
        if key is not None:
            shape, tolerance = kind.shape(facts), plan.policy.tolerance
            if tolerance.rule == "exact" and len(shape.write(key, tolerance)) > MAX_ANSWER_LENGTH:
                yield Flaw(index, "the exact answer is too long to type", firm=True)
            yield from (Flaw(index, flaw) for flaw in _flaws(kind, shape, key, facts, tolerance))
            solved.append((index, kind, shape, key, tolerance))
    for index, kind, shape, key, tolerance in solved:
        apart = shape.apart_from(key, tolerance)
        yield from (Flaw(index, f"the slip {name} would score") for name, slip in kind.slips(facts) if not apart(slip))


def objection(question: Question, draw: Candidate, excused: frozenset[Flaw]) -> Flaw | None:
    """Return the first rule that stops a draw from being dealt."""
    return next((rule for rule in broken_rules(question, draw) if rule not in excused), None)
