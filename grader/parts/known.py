"""The facts that a sheet can state or a student can find, each with the type of its value."""

from collections.abc import Callable, ItemsView, Iterator, Mapping
from fractions import Fraction
from typing import Any, Generic, TypeVar, cast

from msgspec import Struct

from chainmark.grader.maths.expression import Expression
from chainmark.grader.maths.lettered import LetteredRows
from chainmark.grader.maths.numbers import Geometric, Matrix, Vector
from chainmark.grader.maths.quotient import Quotient

_Value = TypeVar("_Value")
_Sort = TypeVar("_Sort", bound="Fact[Any]")


class Fact(Struct, Generic[_Value], frozen=True):
    """Names one thing that can be known. Its fields tell it from others of its sort."""

    def being(self, value: _Value) -> "Known":
        return Known({self: value})


Need = type[Fact[Any]]
"""A sort of fact."""


class TransitionMatrix(Fact[Matrix], frozen=True):
    pass


class Start(Fact[Vector], frozen=True):
    pass


class Population(Fact[int], frozen=True):
    pass


class AfterSteps(Fact[_Value], frozen=True):
    """A fact that is of no use to a part that takes fewer steps."""

    steps: int


class StateAt(AfterSteps[Vector], frozen=True):
    """A state vector, in the units of the start."""


class ShareAt(AfterSteps[Fraction], frozen=True):
    """One entry of a state vector, as a probability."""

    state: int


class JourneyEnd(AfterSteps[Fraction], frozen=True):
    """The probability of being in a state, having set out from `source`."""

    source: int
    state: int


class MatrixPower(AfterSteps[Matrix], frozen=True):
    pass


class CountsWithArrivals(AfterSteps[Vector], frozen=True):
    flow: Vector


class SteadyEquations(Fact[Matrix], frozen=True):
    pass


class SteadyVector(Fact[Vector], frozen=True):
    pass


class SteadyShare(Fact[Fraction], frozen=True):
    state: int


class CharacteristicCoefficients(Fact[Vector], frozen=True):
    """Those of det(λI − T), highest power first."""


class AllEigenvalues(Fact[Vector], frozen=True):
    """Largest first."""


class RankedEigenvector(Fact[Vector], frozen=True):
    rank: int
    """The place of its eigenvalue among them all."""


class TurnedEigenvector(Fact[Vector], frozen=True):
    """An eigenvector of the transposed matrix."""

    rank: int


class Eigenbasis(Fact[tuple[tuple[Fraction, Vector], ...]], frozen=True):
    """Each eigenvalue with its eigenvector."""


class EntryFormula(Fact[Geometric], frozen=True):
    """One entry of sₙ, in terms of n."""

    state: int


class Period(Fact[int], frozen=True):
    """The length of a cycle that the chain is held in, or 1 if there is none."""


class AbsorptionChance(Fact[Fraction], frozen=True):
    source: int
    to: int


class TimeToAbsorption(Fact[Fraction], frozen=True):
    source: int


class ExpectedVisits(Fact[Matrix], frozen=True):
    """The fundamental matrix, N."""


class BalancingWeights(Fact[Any], frozen=True):
    """An eigenvector for the eigenvalue 1, in terms of the letters."""


class PassageTime(Fact[Fraction], frozen=True):
    source: int
    to: int


class ValueOf(Fact[Fraction], frozen=True):
    """What an author's expression comes to."""

    expression: Expression


class LetteredMatrix(Fact[LetteredRows], frozen=True):
    """The transition matrix in terms of the question's letters."""


class AlgebraFor(Fact[Quotient], frozen=True):
    """An expression over the chain, in terms of the question's letters."""

    expression: Expression


class OfSecond(Fact[Any], frozen=True):
    """A fact about the question's second chain."""

    fact: Fact[Any]


STEPPING: tuple[Need, ...] = (TransitionMatrix, Start, StateAt, ShareAt, MatrixPower, EntryFormula, Eigenbasis)
"""The facts from which a state vector may be found."""

Found = Mapping[Fact[Any], str]
"""The letter of the part whose solution first wrote down each fact."""


class Known:
    """Facts with their values. Make one with `Fact.being`, which checks the value's type, and join them with `|`."""

    def __init__(self, values: Mapping[Fact[Any], Any]) -> None:
        self._values = values

    def get(self, fact: Fact[_Value]) -> _Value | None:
        return self._values.get(fact)

    def get_or(self, fact: Fact[_Value], otherwise: _Value) -> _Value:
        value = self.get(fact)
        return otherwise if value is None else value

    def each(self, sort: type[_Sort]) -> list[_Sort]:
        """Return the facts of one sort that are known."""
        return [fact for fact in self._values if isinstance(fact, sort)]

    def only(self, wanted: Callable[[Fact[Any]], bool]) -> "Known":
        return Known({fact: value for fact, value in self.items() if wanted(fact)})

    def items(self) -> ItemsView[Fact[Any], Any]:
        return self._values.items()

    def __getitem__(self, fact: Fact[_Value]) -> _Value:
        return cast(_Value, self._values[fact])

    def __contains__(self, fact: Fact[Any]) -> bool:
        return self.get(fact) is not None

    def __iter__(self) -> Iterator[Fact[Any]]:
        return iter(self._values)

    def __bool__(self) -> bool:
        return bool(self._values)

    def __or__(self, later: "Known") -> "Known":
        return Known({**self._values, **later._values})

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and self._values == other._values


NOTHING = Known({})


def of_second(known: Known) -> Known:
    return Known({OfSecond(fact): value for fact, value in known.items()})
