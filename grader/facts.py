"""Everything that a part may use to find its answer."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chainmark.grader import linear, spectrum
from chainmark.grader.chain import Chain
from chainmark.grader.errors import Unanswerable
from chainmark.grader.numbers import ZERO, Vector, scale
from chainmark.grader.story import Story
from chainmark.grader.tolerance import THREE_FIGURES

Fact = tuple[Any, ...]
"""A name, then what tells it from others of that name: ("T",), ("state", 3), ("share", 3, 0)."""


def _with_entries(shares: Vector, own: Mapping[int, Fraction]) -> Vector:
    """Put a student's own probabilities into a vector. If they have all but one, that one is what they leave."""
    if not own:
        return shares
    left = 1 - sum(own.values(), ZERO)
    return tuple(own.get(state, left if len(own) == len(shares) - 1 else x) for state, x in enumerate(shares))


class Facts(Struct, frozen=True):
    """One variant's numbers. For follow-through, `known` holds a student's own earlier results, which take priority."""

    chain: Chain
    start: Vector
    story: Story
    population: int = 0
    """The number of individuals, or 0 if the question follows just one."""
    counted: bool = False
    """Whether state vectors hold numbers of individuals rather than probabilities."""
    known: Mapping[Fact, Any] = {}

    def believing(self, own: Mapping[Fact, Any]) -> "Facts":
        chain = Chain(own["T",]) if ("T",) in own else self.chain
        return replace(self, chain=chain, start=own.get(("start",), self.start), known=own)

    def mixed(self) -> "Facts":
        """The facts with the matrix transposed, which leaves only the eigenvalues as they were."""
        known = {fact: value for fact, value in self.known.items() if fact == ("eigenvalues",)}
        return replace(self, chain=self.chain.transposed, known=known)

    @property
    def total(self) -> int:
        """What the entries of a state vector add up to."""
        return self.population if self.counted else 1

    @property
    def one(self) -> str:
        """The individual whose probabilities are asked for."""
        return self.story.anyone if self.population else self.story.the_subject

    @property
    def in_units(self) -> str:
        """Says what a state vector holds, where a population leaves room for doubt."""
        return f", as numbers of {self.story.plural}" if self.counted else ", as probabilities" * bool(self.population)

    def entry_for(self, state: int) -> str:
        """Say what one entry of a state vector is."""
        if self.counted:
            return f"expected number of {self.story.those(state)}"
        return f"probability that {self.one} {self.story.phrases[state]}"

    def _latest(self, name: str, n: int) -> int:
        return max((fact[1] for fact in self.known if fact[0] == name and fact[1] <= n), default=0)

    def advance(self, vector: Vector, n: int) -> Vector:
        if self.known and (stride := self._latest("power", n)):
            vector, n = Chain(self.known["power", stride]).after(vector, n // stride), n % stride
        return self.chain.after(vector, n)

    def state(self, n: int) -> Vector:
        if not self.known:
            return self.chain.after(self.start, n)
        reached = self._latest("state", n)
        vector = self.known["state", reached] if reached else self.start
        if n > reached and all(map(THREE_FIGURES.accepts, vector, self.chain.after(vector, 1))):
            raise Unanswerable("stepping on from a steady state takes no work")
        return self.advance(vector, n - reached)

    def shares(self, n: int) -> Vector:
        """Return the probability of each state after n steps."""
        shares = scale(self.state(n), 1 / sum(self.start, ZERO)) if self.counted else self.state(n)
        if not self.known:
            return shares
        own = {
            fact[1]: sum((c * base**n for base, c in terms), ZERO) / self.total
            for fact, terms in self.known.items()
            if fact[0] == "formula"
        }
        return _with_entries(shares, own | {fact[2]: x for fact, x in self.known.items() if fact[:2] == ("share", n)})

    def stochastic_chain(self) -> Chain:
        if not self.chain.stochastic:
            raise Unanswerable("the matrix is not a transition matrix")
        return self.chain

    def steady(self) -> Vector:
        if ("steady",) in self.known:
            own: Vector = self.known["steady",]
            return own
        found = self.stochastic_chain().steady_states
        if len(found) > 1:
            raise Unanswerable("the steady state is not unique")
        return _with_entries(found[0], {fact[1]: x for fact, x in self.known.items() if fact[0] == "steady_share"})

    def eigenvalues(self) -> Vector:
        """Return the eigenvalues, largest first, provided that they are all different."""
        values: Vector = self.known.get(("eigenvalues",)) or spectrum.eigenvalues(self.chain)
        if len(set(values)) < len(values):
            raise Unanswerable("an eigenvalue is repeated, and this part is set only when they all differ")
        return values

    def modes(self) -> list[tuple[Fraction, Vector]]:
        """Return each eigenvalue with its eigenvector."""
        if ("modes",) in self.known:
            return list(self.known["modes",])
        true = spectrum.eigenvalues(self.chain)
        return [
            (value, self.known.get(("eigenvector", rank)) or spectrum.eigenvector(self.chain, true[rank]))
            for rank, value in enumerate(self.eigenvalues())
        ]

    def weights(self) -> Vector:
        """Return how much of each eigenvector the start holds."""
        vectors = [vector for _, vector in self.modes()]
        weights = linear.solve(list(zip(*vectors, self.start, strict=True)))
        if weights is None:
            raise Unanswerable("the eigenvectors are not independent")
        return weights
