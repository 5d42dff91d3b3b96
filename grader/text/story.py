"""The words in which one scenario speaks of its chain, and the convention in which it prints it."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise

from msgspec import Struct, field

from chainmark.grader.maths.numbers import Matrix, Vector, transpose
from chainmark.grader.text import notation
from chainmark.grader.text.document import Grid, Item, Maths, Paragraph, plain
from chainmark.grader.text.language import SOURCE, Language, Slot, language_of

_MOST_TOLD = 4
"""The most moves that one sentence can tell in words and still be followed."""


class Story(Struct, frozen=True, cache_hash=True):
    context: str
    states: tuple[str, ...]
    subject: str
    """Who or what moves, at first mention: "a customer"."""
    the_subject: str
    """The same at later mentions: "the customer"."""
    pronoun: str
    """The same again within one sentence: "it", or "the customer"."""
    plural: str
    phrases: tuple[str, ...]
    """For each state, what the subject does there: "shops online"."""
    plural_phrases: tuple[str, ...]
    step: str
    step_plural: str
    later: str
    """One step on: "the next day"."""
    initially: str
    who: str
    """The relative pronoun: "who" or "that"."""
    by_rows: bool = False
    fractions: bool = False
    language_code: str = field(default=SOURCE, name="language")
    subjunctives: tuple[str, ...] = ()
    """Each phrase as it stands after "the probability that", in a language where it changes. One may be empty."""
    words: tuple[tuple[str, str], ...] = ()
    """Each word that was drawn, after its name."""
    units: tuple[str, ...] = ()
    """The words that follow numbers in the author's text, and so may follow an answer."""
    since_change: bool = False
    """Whether steps are counted from a change of matrix, where the state vector is one that was worked out."""

    @property
    def language(self) -> Language:
        return language_of(self.language_code)

    def say(self, english: str, /, **slots: Slot) -> Paragraph:
        return self.language.say(english, **slots)

    @property
    def anyone(self) -> str:
        """One member of the population."""
        return self.language.grammar.anyone(self.subject)

    @property
    def the_plural(self) -> str:
        return self.language.grammar.all_of(self.subject, self.plural)

    @property
    def order(self) -> str:
        return ", ".join(self.states)

    def steps(self, n: int) -> str:
        return f"{n} {self.step if n == 1 else self.step_plural}"

    def at(self, n: int) -> str:
        if self.since_change and n:
            return self.language.phrase("{steps} after the change", steps=self.steps(n))
        if self.since_change:
            return self.language.phrase("at the time of the change")
        return self.language.phrase("after {steps}", steps=self.steps(n)) if n else self.language.phrase("at the start")

    def names(self, states: Iterable[int]) -> Paragraph:
        return self.language.listed([self.states[state] for state in states])

    def those(self, state: int | None) -> str:
        """Complete "the number of ...", for one state or for all."""
        if state is None:
            return self.language.phrase("{plural} in each state", plural=self.plural)
        does = self.plural_phrases[state]
        if place := self.language.grammar.place_in(does):
            return f"{self.plural} {place}"
        return self.language.phrase("{plural} {who} {do}", plural=self.plural, who=self.who, do=does)

    def event(self, subject: str, *states: int) -> str:
        """Complete "the probability that ..." or "until ...", for any of these states."""
        language = self.language
        changes = language.grammar.has_subjunctive
        known = not changes or all(self.subjunctives[state] for state in states)
        phrases = self.subjunctives if changes and known else self.phrases
        does = plain(language.either(language.grammar.one_of([phrases[state] for state in states])))
        if known:
            return f"{subject} {does}".lstrip()
        return language.phrase("the event “{subject} {does}” occurs", subject=subject or self.the_subject, does=does)

    def events_in_turn(self, states: Sequence[int]) -> str | None:
        """Complete "the probability that ...", for the states after the first. None if they are better just named."""
        language, grammar = self.language, self.language.grammar
        phrases = self.subjunctives if grammar.has_subjunctive else self.phrases
        only_named = self.phrases[states[1]] == language.phrase("is in state {state}", state=self.states[states[1]])
        if only_named or len(states) > _MOST_TOLD + 1 or not all(phrases):
            return None
        told = [grammar.unchanged(phrases[to]) if to == source else phrases[to] for source, to in pairwise(states)]
        events = f"{self.pronoun} {told[0]}".lstrip()
        for does in told[1:-1]:
            events = language.phrase("{events}, then {does}", events=events, does=does)
        return language.phrase("{events}, and then {does}", events=events, does=told[-1])

    def given(self, state: int) -> Paragraph:
        """Open a part that has its own starting state."""
        return self.say("Suppose that, at some time, {subject} {does}.", subject=self.subject, does=self.phrases[state])

    def number(self, x: Fraction) -> Item:
        return notation.exact(x, self.fractions)

    def column(self, entries: Iterable[Item]) -> Grid:
        """Print a state vector, which lies flat in the row convention."""
        return Grid((tuple(entries),) if self.by_rows else tuple([(entry,) for entry in entries]))

    def vector(self, vector: Vector, show: Callable[[Fraction], Item] | None = None) -> Grid:
        if not show and self.since_change and not all(map(notation.is_short, vector)):
            show = notation.factor if self.fractions else notation.near
        return self.column(map(show or self.number, vector))

    def grid(self, rows: Iterable[tuple[Item, ...]]) -> Grid:
        return Grid(transpose(rows) if self.by_rows else tuple(rows))

    def matrix(self, matrix: Matrix, show: Callable[[Fraction], Item] | None = None) -> Grid:
        return self.grid([tuple(map(show or self.number, row)) for row in matrix])

    def times(self, matrix: Item, vector: Item) -> Maths:
        """Print a matrix acting on a vector."""
        return Maths((vector, matrix) if self.by_rows else (matrix, vector))
