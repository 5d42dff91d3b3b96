"""What an author's expression reads from the chain. It reads the same facts as a kind, and so is followed through."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from msgspec import Struct

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.expression import MOST_STEPS, Call, Expression, Name, Number, StateName, evaluate, walk
from chainmark.grader.maths.numbers import unit_vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import (
    STEPPING,
    AllEigenvalues,
    Eigenbasis,
    JourneyEnd,
    MatrixPower,
    Need,
    OfSecond,
    Population,
    Start,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
    ValueOf,
)

AT_A_TIME = ("state", "share", "count")
_NEEDS: dict[str, tuple[Need, ...]] = {
    "move": (TransitionMatrix, MatrixPower, Eigenbasis, JourneyEnd),
    "state": STEPPING,
    "share": STEPPING,
    "count": (*STEPPING, Population),
    "steady": (TransitionMatrix, SteadyVector, SteadyShare),
    "limit": (TransitionMatrix, Start, SteadyVector, SteadyShare),
    "eigenvalue": (TransitionMatrix, AllEigenvalues),
    "population": (TransitionMatrix, Population),
}


class Reading(Struct, frozen=True):
    """One number of the chain."""

    function: str
    states: tuple[int, ...]
    n: int
    """The number of steps, or the place of an eigenvalue."""
    second: bool = False

    def home(self, facts: Facts) -> Facts:
        """Return the facts of the chain that this is read from."""
        return facts.on_second() if self.second else facts

    @property
    def given(self) -> bool:
        """Whether it is one of the numbers that define the chain, and so takes no work to find."""
        if self.function == "move":
            return self.n <= 1
        return self.function == "population" or (self.function in AT_A_TIME and self.n == 0 and not self.second)


Reader = Callable[[Reading, Facts], Fraction]


def is_count(reading: Reading, facts: Facts) -> bool:
    return reading.function in ("count", "population") or (reading.function in ("state", "limit") and facts.counted)


def reads_chain(term: Expression) -> bool:
    return isinstance(term, Call) and term.function in _NEEDS


def takes_work(term: Expression) -> bool:
    """Whether a term is, on some sheet, a reading that is not `given`."""
    if not isinstance(term, Call) or not reads_chain(term) or term.function == "population":
        return False
    if term.function == "move":
        return len(term.arguments) > 2
    return term.function not in AT_A_TIME or term.second or term.arguments[0] != Number(Fraction(0))


def needs_of(expressions: Iterable[Expression]) -> tuple[Need, ...]:
    calls = [term for each in expressions for term in walk(each) if isinstance(term, Call)]
    needs = [need for call in calls for need in _NEEDS.get(call.function, ())]
    if any(call.second for call in calls):
        needs += [OfSecond, *(STEPPING if Start in needs else ())]
    return tuple(dict.fromkeys(needs))


def resolved(call: Call, facts: Facts) -> Reading:
    states = tuple(each.state for each in call.arguments if isinstance(each, StateName))
    numbers = [value_of(each, facts) for each in call.arguments if not isinstance(each, StateName)]
    n = numbers[0] if numbers else Fraction(call.function == "move")
    if n.denominator != 1 or not 0 <= n <= MOST_STEPS:
        raise Unanswerable(f"the number in {call.function}(...) must be a whole number from 0 to {MOST_STEPS}")
    return Reading(call.function, states, int(n), call.second)


def readings_in(expression: Expression, facts: Facts) -> list[Reading]:
    calls = [term for term in walk(expression) if isinstance(term, Call) and reads_chain(term)]
    return list(dict.fromkeys(resolved(call, facts) for call in calls))


def _move(reading: Reading, facts: Facts) -> Fraction:
    source, to = reading.states
    if reading.n == 1:
        return facts.chain.T[to][source]
    own = facts.known.get(JourneyEnd(reading.n, source, to))
    return facts.advance(unit_vector(facts.size, source), reading.n)[to] if own is None else own


def _eigenvalue(place: int, facts: Facts) -> Fraction:
    if not 1 <= place <= facts.size:
        raise Unanswerable(f"the eigenvalues are numbered from 1 to {facts.size}")
    return facts.eigenvalues()[place - 1]


def read(reading: Reading, facts: Facts) -> Fraction:
    facts = reading.home(facts)
    match reading.function:
        case "move":
            return _move(reading, facts)
        case "state":
            return facts.state(reading.n)[reading.states[0]]
        case "share":
            return facts.shares(reading.n)[reading.states[0]]
        case "count":
            return facts.shares(reading.n)[reading.states[0]] * facts.population
        case "steady":
            return facts.steady()[reading.states[0]]
        case "limit":
            return facts.limits()[reading.states[0]] * facts.total
        case "eigenvalue":
            return _eigenvalue(reading.n, facts)
    return Fraction(facts.population)


def value_of(expression: Expression, facts: Facts, reader: Reader = read) -> Fraction:
    """Evaluate an expression, with a student's own value for any piece of it that they found in an earlier part."""

    def look_up(term: Name | Call) -> Fraction | None:
        if isinstance(term, Name):
            return facts.numbers[term.name]
        if facts.known and ValueOf(term) in facts.known:
            return facts.known[ValueOf(term)]
        return reader(resolved(term, facts), facts) if reads_chain(term) else None

    return evaluate(expression, look_up)
