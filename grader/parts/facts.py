"""Everything that a part may use to find its answer."""

from collections.abc import Collection, Hashable, Iterator, Mapping
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths import linear, passage, spectrum
from chainmark.grader.maths.chain import MAX_STEPS, Chain
from chainmark.grader.maths.expression import Expression
from chainmark.grader.maths.lettered import LetteredRows, Lettering
from chainmark.grader.maths.numbers import ZERO, Matrix, Vector, scale, sum_of, transpose
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.maths.walk import Walk
from chainmark.grader.parts.known import (
    NOTHING,
    AllEigenvalues,
    Eigenbasis,
    EntryFormula,
    Found,
    Known,
    LetteredMatrix,
    MatrixPower,
    Need,
    OfSecond,
    Population,
    RankedEigenvector,
    ShareAt,
    Start,
    StateAt,
    SteadyShare,
    SteadyVector,
    TransitionMatrix,
    TurnedEigenvector,
)
from chainmark.grader.text.story import Story


def _with_entries(shares: Vector, own: Mapping[int, Fraction]) -> Vector:
    """Put a student's own probabilities into a vector. If they have all but one, that one is what they leave."""
    if not own:
        return shares
    left = 1 - sum(own.values(), ZERO)
    if len(own) == len(shares) - 1:
        return tuple(own.get(state, left) for state in range(len(shares)))
    return tuple(own.get(state, x) for state, x in enumerate(shares))


class NotStated(Exception):
    """A bug in a kind: it read a fact that is not on the sheet, because no part of the question needs it."""


class Second(Struct, frozen=True):
    """Another matrix, which takes over after some steps. After none, it is a rival model with the same start."""

    chain: Chain
    after: int
    kept: tuple[int, ...]
    """The states whose moves are those of the first matrix."""

    def keeping(self, first: Chain) -> "Second":
        """Return what a student has who copies the unchanged moves from their own first matrix."""
        copied = {(to, source): row[source] for to, row in enumerate(first.T) for source in self.kept}
        return replace(self, chain=Chain(self.chain.replacing(copied)))


def second_chain(first: Chain, T: Matrix, after: int) -> Second:
    columns = zip(transpose(first.T), transpose(T), strict=True)
    return Second(Chain(T), after, tuple(state for state, (old, new) in enumerate(columns) if old == new))


class Facts(Struct, frozen=True):
    """One variant's numbers. For follow-through, `known` holds a student's own earlier results, which take priority."""

    _chain: Chain
    _start: Vector
    story: Story
    _population: int = 0
    counted: bool = False
    """Whether state vectors hold numbers of individuals rather than probabilities."""
    numbers: Mapping[str, Fraction] = {}
    """What was drawn for each name that the author gave."""
    shown: tuple[tuple[Expression, Fraction], ...] = ()
    """The results that the sheet prints, each as it is rounded there. A student may go on from them."""
    second: Second | None = None
    walk: Walk | None = None
    lettering: Lettering | None = None
    known: Known = NOTHING
    steps_before_power: int = 0
    """A student's own T² need not commute with T, so it matters where among the steps they use it, and how often."""
    uses_of_power: int = MAX_STEPS
    withheld: tuple[Need, ...] = ()
    """What was drawn but is not on the sheet."""
    found: Found = {}
    """What a worked solution may quote from earlier parts. Nothing but `working` reads it."""

    def stated_for(self, needs: Collection[Need]) -> "Facts":
        """Withhold what a sheet does not state when its parts have these needs. A start comes with its chain."""
        if Start in needs:
            return self
        if TransitionMatrix in needs:
            return replace(self, withheld=(Start,))
        return replace(self, withheld=(TransitionMatrix, Start, Population))

    def in_full(self) -> "Facts":
        """Withhold nothing, for the author's own words may state anything."""
        return replace(self, withheld=()) if self.withheld else self

    @property
    def chain(self) -> Chain:
        if TransitionMatrix in self.withheld:
            raise NotStated("add TransitionMatrix to the kind's needs")
        return self._chain

    @property
    def start(self) -> Vector:
        if Start in self.withheld:
            raise NotStated("add Start to the kind's needs")
        return self._start

    @property
    def population(self) -> int:
        """The number of individuals, or 0 if the question follows just one."""
        if Population in self.withheld:
            raise NotStated("add Population and TransitionMatrix to the kind's needs")
        return self._population

    @property
    def size(self) -> int:
        return self._chain.size

    @property
    def fingerprint(self) -> Hashable:
        """Tells the chain that was drawn from others, stated or not."""
        return self.lettering or self._chain.fingerprint

    def printed_vectors(self) -> list[Vector]:
        """Return what could be copied from the sheet: the rows, columns and diagonal of T, the population and s₀."""
        vectors: list[Vector] = []
        if TransitionMatrix not in self.withheld:
            T = self._chain.T
            diagonal = tuple(row[state] for state, row in enumerate(T))
            vectors += [*T, *transpose(T), diagonal, (Fraction(self._population),)]
        if self.second:
            vectors += [*self.second.chain.T, *transpose(self.second.chain.T)]
        if Start not in self.withheld:
            vectors.append(self._start)
        return [*vectors, *((x,) for x in self.numbers.values())]

    def starting_at(self, start: Vector) -> "Facts":
        """Suppose a start of the part's own, whether or not the sheet states one."""
        return replace(self, _start=start, withheld=tuple(need for need in self.withheld if need is not Start))

    def starts_in(self, state: int) -> bool:
        """Whether the sheet says that all start in this state."""
        return Start not in self.withheld and self._start[state] == self.total

    def believing(self, own: Known) -> "Facts":
        matrix = own.get(TransitionMatrix())
        chain = Chain(matrix) if matrix else self._chain
        return replace(self, _chain=chain, _start=own.get_or(Start(), self._start), known=own)

    @property
    def letters(self) -> tuple[str, ...]:
        return self.lettering.letters if self.lettering else ()

    def in_letters(self) -> LetteredRows:
        """Return T in terms of the question's letters."""
        assert self.lettering
        return self.known.get_or(LetteredMatrix(), self.lettering.T)

    def on_second(self) -> "Facts":
        """Return the facts of the second chain, whose steps are counted from the change."""
        assert self.second
        start = self._start if Start in self.withheld else self.state(self.second.after)
        own = Known({fact.fact: self.known[fact] for fact in self.known.each(OfSecond)})
        found = {fact.fact: part for fact, part in self.found.items() if isinstance(fact, OfSecond)}
        story = replace(self.story, since_change=self.second.after > 0)
        seen = replace(self, _chain=self.second.chain, _start=start, story=story, second=None, walk=None, found=found)
        return seen.believing(own)

    def ways(self) -> Iterator["Facts"]:
        """Yield these facts once for each way of working from them that may give a different answer."""
        yield self
        if self.known.each(MatrixPower):
            for before in (1, 2, MAX_STEPS):
                yield replace(self, steps_before_power=before)
            for before in (0, 1, 2, MAX_STEPS):
                yield replace(self, steps_before_power=before, uses_of_power=1)
        if self.second and self.second.kept and TransitionMatrix() in self.known:
            yield replace(self, second=self.second.keeping(self._chain))
        own_population = round(sum_of(self._start))
        if self.counted and own_population not in (0, self._population):
            yield replace(self, _population=own_population)

    def mixed(self) -> "Facts":
        """The facts with the matrix transposed, which keeps its eigenvalues and swaps left and right eigenvectors."""
        known = NOTHING
        for fact, value in self.known.items():
            match fact:
                case AllEigenvalues():
                    known |= fact.being(value)
                case RankedEigenvector(rank):
                    known |= TurnedEigenvector(rank).being(value)
                case TurnedEigenvector(rank):
                    known |= RankedEigenvector(rank).being(value)
        return replace(self, _chain=self.chain.transposed, known=known)

    @property
    def total(self) -> int:
        """What the entries of a state vector add up to."""
        return self.population if self.counted else 1

    @property
    def one(self) -> str:
        """The individual whose probabilities are asked for."""
        return self.story.anyone if self.population else self.story.the_subject

    def event(self, state: int) -> str:
        """Complete "the probability that ...", for that individual."""
        return self.story.event(self.one, state)

    def _by_powers(self, vector: Vector, n: int, longest: int) -> Vector:
        """Take n steps, with the student's own powers of T up to the `longest` where they fit."""
        strides = [power.steps for power in self.known.each(MatrixPower) if power.steps <= min(n, longest)]
        if not strides:
            return self.chain.after(vector, n)
        stride = max(strides)
        uses = min(n // stride, self.uses_of_power)
        spare = n - uses * stride
        before = min(spare, self.steps_before_power)
        vector = self._by_powers(vector, before, stride - 1)
        vector = Chain(self.known[MatrixPower(stride)]).after(vector, uses)
        return self._by_powers(vector, spare - before, stride - 1)

    def _by_modes(self, vector: Vector, n: int) -> Vector:
        """Take n steps as PDⁿP⁻¹."""
        modes = self.starting_at(vector).weighted_modes()
        terms = [scale(direction, weight * value**n) for (value, direction), weight in modes]
        return tuple(sum(entries, ZERO) for entries in transpose(terms))

    def advance(self, vector: Vector, n: int) -> Vector:
        if Eigenbasis() in self.known:
            return self._by_modes(vector, n)
        return self._by_powers(vector, n, n)

    def _own_shares(self, n: int) -> dict[int, Fraction]:
        """Return the student's own probabilities after n steps, by state."""
        shares = {}
        if n > 0:
            for formula in self.known.each(EntryFormula):
                shares[formula.state] = sum((c * base**n for base, c in self.known[formula]), ZERO) / self.total
        return shares | {share.state: self.known[share] for share in self.known.each(ShareAt) if share.steps == n}

    def _with_own_shares(self, vector: Vector, n: int) -> Vector:
        total = sum_of(self.start) if self.counted else 1
        return scale(_with_entries(scale(vector, Fraction(1, total)), self._own_shares(n)), total)

    def has_own_state(self, n: int) -> bool:
        """Whether the student has given sₙ, or enough of its entries to fix it."""
        entries = [share for share in self.known.each(ShareAt) if share.steps == n]
        return StateAt(n) in self.known or len(entries) >= self.size - 1

    def state(self, n: int) -> Vector:
        if not self.known:
            return self.chain.after(self.start, n)
        given = [fact.steps for fact in self.known.each(StateAt) if fact.steps <= n]
        given += [fact.steps for fact in self.known.each(ShareAt) if fact.steps <= n]
        reached = max(filter(self.has_own_state, given), default=0)
        vector = self._with_own_shares(self.known.get_or(StateAt(reached), self.start), reached)
        if n == reached:
            return vector
        own = reached > 0 or Start() in self.known
        if own and all(map(THREE_FIGURES.accepts, vector, self.chain.after(vector, 1))):
            raise Unanswerable("stepping on from a steady state takes no work")
        return self._with_own_shares(self.advance(vector, n - reached), n)

    def shares(self, n: int) -> Vector:
        """Return the probability of each state after n steps."""
        return scale(self.state(n), 1 / sum_of(self.start)) if self.counted else self.state(n)

    def first_step(self, source: int, cost: int, onward: Mapping[int, Fraction]) -> list[Fraction]:
        """Solve the first-step equation x = cost + Σ p × onward, where a state that is not in `onward` is worth 0.

        If `source` is in it, then its worth is x itself.
        """
        moves = [row[source] for row in self.chain.T]
        rest = cost + sum((moves[to] * x for to, x in onward.items() if to != source), ZERO)
        leaving = 1 - moves[source] if source in onward else 1
        return [rest / leaving] if leaving else []

    def stochastic_chain(self) -> Chain:
        if not self.chain.stochastic:
            raise Unanswerable("the matrix is not a transition matrix")
        return self.chain

    def only_steady_state(self) -> Vector:
        """Return the steady state of the matrix, whatever the student has said that it is."""
        found = self.stochastic_chain().steady_states
        if len(found) > 1:
            raise Unanswerable("the steady state is not unique")
        return found[0]

    def steady(self) -> Vector:
        if not self.known:
            return self.only_steady_state()
        if own := self.known.get(SteadyVector()):
            return own
        shares = {share.state: self.known[share] for share in self.known.each(SteadyShare)}
        return _with_entries(self.only_steady_state(), shares)

    def limits(self) -> Vector:
        """Return the probabilities that sₙ approaches."""
        chain = self.stochastic_chain()
        if not chain.structure.settles:
            raise Unanswerable("the chain is periodic, so there is no limit")
        return self.steady() if len(chain.steady_states) == 1 else passage.long_run(chain, self.shares(0))

    @property
    def has_own_steady_state(self) -> bool:
        return SteadyVector() in self.known or bool(self.known.each(SteadyShare))

    def eigenvalues(self) -> Vector:
        """Return the eigenvalues, largest first, provided that they are all different."""
        values = self.known.get(AllEigenvalues()) or spectrum.eigenvalues(self.chain)
        if len(set(values)) < len(values):
            raise Unanswerable("an eigenvalue is repeated, and this part is set only when they all differ")
        return values

    def rough_eigenvectors(self, value: Fraction) -> list[Vector]:
        """Solve each of two states' eigenvector equations alone. They disagree if a student's eigenvalue is wrong."""
        if self.chain.size > 2 or AllEigenvalues() not in self.known:
            return []
        (a, b), (c, d) = self.chain.T
        return [vector for vector in ((b, value - a), (value - d, c)) if any(vector)]

    def modes(self) -> list[tuple[Fraction, Vector]]:
        """Return each eigenvalue with its eigenvector."""
        if own := self.known.get(Eigenbasis()):
            return list(own)
        return self.found_modes()

    def found_modes(self) -> list[tuple[Fraction, Vector]]:
        """Pair each eigenvalue with its eigenvector, from what is known of them one by one."""
        true = spectrum.eigenvalues(self.chain)
        own = {fact.rank: self.known[fact] for fact in self.known.each(RankedEigenvector)}
        if self.has_own_steady_state:
            own.setdefault(0, self.steady())
        return [
            (value, own.get(rank) or spectrum.eigenvector(self.chain, true[rank]))
            for rank, value in enumerate(self.eigenvalues())
        ]

    def weighted_modes(self) -> list[tuple[tuple[Fraction, Vector], Fraction]]:
        """Return each mode with how much of its eigenvector the start holds."""
        modes = self.modes()
        vectors = [vector for _, vector in modes]
        weights = linear.solve(list(zip(*vectors, self.start, strict=True)))
        if weights is None:
            raise Unanswerable("the eigenvectors are not independent")
        return list(zip(modes, weights, strict=True))
