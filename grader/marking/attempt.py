"""What the marking rules may ask about one answer, and about the script that it is in.

Each thing is worked out when it is first asked for, so that a right answer costs one comparison.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from msgspec import Struct

from chainmark.grader.errors import Unanswerable
from chainmark.grader.marking import evidence
from chainmark.grader.marking.follow import Belief, Route, Routes, Trust, believe, find_routes
from chainmark.grader.marking.marks import Answer, Mark, Outcome
from chainmark.grader.marking.markscheme import CLOSE, INACCURACIES
from chainmark.grader.maths.chain import Chain
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Fact
from chainmark.grader.parts.readings import value_of
from chainmark.grader.parts.value_teaching import taught_by
from chainmark.grader.shapes.shape import Fit, Grade
from chainmark.grader.shapes.square import Square


class Diagnosis(Struct, frozen=True):
    """The known mistakes that give an answer."""

    slips: frozenset[str] = frozenset()
    near_misses: frozenset[str] = frozenset()
    inaccuracy: str | None = None
    close: bool = False
    """Whether it is as near the key as careless rounding would leave it."""

    @property
    def forfeits(self) -> bool:
        """A slip of method earns nothing for happening to be close, or to leave all but one entry right."""
        return bool(self.slips)

    @property
    def causes(self) -> frozenset[str]:
        """The explanations to weigh."""
        if self.inaccuracy:
            return self.slips | {self.inaccuracy}
        if self.slips or self.near_misses:
            return self.slips | self.near_misses
        return frozenset({CLOSE} if self.close else ())

    @property
    def only_rounding(self) -> bool:
        return self.causes.issubset(INACCURACIES)

    @property
    def name(self) -> str:
        """The reason to give. A mistake is named only if it alone explains the answer."""
        return next(iter(self.causes)) if len(self.causes) == 1 else "wrong"


class Responses:
    """One student's answers to one question."""

    def __init__(self, facts: Facts, keys: Mapping[Kind, Any]) -> None:
        self.facts, self.keys = facts, keys
        self.other_convention = "column_convention" if facts.story.by_rows else "row_convention"
        self.attempts: list[Attempt] = []
        self.settled: list[Attempt] = []
        """The answers marked so far whose values are certain, and so can be followed."""
        self.in_review: set[Fact[Any]] = set()
        """The facts of which the student has given a version that we cannot be sure of."""

    @cached_property
    def shown(self) -> list[list[Belief]]:
        """The results that the sheet prints, which any student may have used in place of their own."""
        facts, beliefs = self.facts.in_full(), []
        for expression, printed in facts.shown:
            exact = printed == value_of(expression, facts)
            beliefs.append([Belief(taught_by(expression, printed, facts), None, Trust.ROUNDED, frozenset(), exact)])
        return beliefs

    def add(self, kind: Kind, answer: Answer) -> "Attempt":
        self.attempts.append(Attempt(self, len(self.attempts), kind, answer))
        return self.attempts[-1]

    def hold(self, kind: Kind) -> None:
        """Note that the answer to a part is in review."""
        self.in_review.update(kind.teaches(kind.solve(self.facts), self.facts))

    def close(self) -> None:
        """Let go of the attempts. They refer back to this, and a cycle would keep a whole class's working in memory."""
        self.attempts.clear()
        self.settled.clear()


class Attempt:
    """One answer that could be read. An answer is "turned" if it is in the other convention from the sheet's."""

    def __init__(self, responses: Responses, place: int, kind: Kind, answer: Answer) -> None:
        self.responses, self.place, self.kind, self.answer = responses, place, kind, answer
        self.facts = responses.facts
        self.key = responses.keys.get(kind)
        if self.key is None:
            self.key = kind.solve(self.facts)
        self.fit = answer.fit(self.key)

    def nothing(self, reason: str) -> Mark:
        return self.answer.mark(Outcome.INCORRECT, reason, Fit(Grade.WRONG, self.fit.value))

    def review(self, reason: str, suggested: float | None = None) -> Mark:
        return self.answer.review(reason, self.fit, suggested)

    @property
    def value(self) -> Any:
        """The likeliest reading, which may have gaps or be of the wrong size."""
        return self.answer.values[0] if self.fit.value is None else self.fit.value

    @cached_property
    def possible(self) -> bool:
        return self.fit.reason == "wrong_size" or self.kind.possible(self.value, self.facts)

    @property
    def shows_turned(self) -> bool | None:
        """Whether this answer is a turned matrix, or None if it shows no convention."""
        if self.fit.transposed is None or self.fit.grade > Grade.WRONG:
            return self.fit.transposed
        if self.fit.value is None or not isinstance(self.answer.shape, Square):
            return None
        own = Chain(self.fit.value)
        return self.fit.transposed if own.stochastic and not own.doubly_stochastic else None

    @cached_property
    def may_not_turn(self) -> bool:
        """Whether the bank, or the first matrix that the student wrote before this, rules out a turned answer."""
        shown = [each.shows_turned for each in self.responses.attempts[: self.place] if each.shows_turned is not None]
        return not self.answer.policy.accept_transpose or shown[:1] == [False]

    @cached_property
    def works_turned(self) -> bool:
        """Whether a matrix anywhere in the question shows that this answer may be taken as turned."""
        return not self.may_not_turn and any(each.shows_turned for each in self.responses.attempts)

    @cached_property
    def turned_keys(self) -> list[Any]:
        try:
            return list(self.kind.other_convention(self.facts))
        except Unanswerable:
            return []

    @cached_property
    def routes(self) -> Routes:
        earlier = [each.beliefs for each in self.responses.settled if each.place < self.place]
        return find_routes(self.kind, self.answer, self.key, self.facts, [*self.responses.shown, *earlier])

    @cached_property
    def own_fits(self) -> list[tuple[Route, Fit]]:
        """How the answer fits each key that the student's earlier answers lead to, the most trusted first."""
        open_to_them = [route for route in self.routes.found if not (route.turned and self.may_not_turn)]
        return [(route, self.answer.fit(route.key)) for route in open_to_them]

    @cached_property
    def followed(self) -> tuple[Route, Fit] | None:
        return next(((route, fit) for route, fit in self.own_fits if fit.grade >= Grade.CARRIED), None)

    @cached_property
    def near_fits(self) -> list[tuple[Route, Fit]]:
        """The keys, other than the true one, that the answer nearly fits."""
        turned = [Route(self.facts, key, Trust.ROUNDED, turned=True) for key in self.turned_keys]
        fits = [*((route, self.answer.fit(route.key)) for route in turned), *self.own_fits]
        near = [(route, fit) for route, fit in fits if fit.grade is Grade.NEARLY]
        return [(route, fit) for route, fit in near if self.works_turned or not route.turned]

    def _near_misses(self, facts: Facts, *, close: bool) -> frozenset[str]:
        tolerance = self.answer.policy.tolerance
        names = self.answer.named(self.kind.near_misses(facts, tolerance))
        rounded = close or self.fit.reason == "not_exact"
        if not names and not rounded and self.fit.value is not None:
            names.update(self.kind.recognises(self.fit.value, facts, tolerance))
        return frozenset(names)

    def _is_close(self, key: Any) -> bool:
        """An answer that is only not exact is nearer still, and has a reason of its own."""
        if CLOSE not in dict(self.answer.policy.credits) or not self.answer.is_close(key):
            return False
        return self.answer.fit(key).reason != "not_exact"

    def _diagnose(self, facts: Facts, key: Any) -> Diagnosis:
        try:
            slips = frozenset(self.answer.named(self.kind.slips(facts)))
            inaccuracy = self.answer.inaccuracy(key)
            if slips:
                return Diagnosis(slips, inaccuracy=inaccuracy)
            close = self._is_close(key)
            if inaccuracy:
                return Diagnosis(inaccuracy=inaccuracy, close=close)
            return Diagnosis(near_misses=self._near_misses(facts, close=close), close=close)
        except Unanswerable:
            return Diagnosis()

    @cached_property
    def diagnosis(self) -> Diagnosis:
        return self._diagnose(self.facts, self.key)

    def diagnoses(self) -> Iterator[tuple[Diagnosis, Fit]]:
        """Look for known mistakes in work from the sheet, and then in work from each of the student's slips."""
        yield self.diagnosis, self.fit
        for route, fit in self.own_fits:
            if route.trust is Trust.SLIPPED and not route.turned:
                credited = self.fit if self.fit.grade is Grade.NEARLY else fit
                yield self._diagnose(route.facts, route.key), credited

    def _has_named_cause(self) -> bool:
        if self.diagnosis.slips or self.diagnosis.near_misses or self.fit.reason == "not_exact":
            return True
        return bool(self.diagnosis.causes) and evidence.has_two_figures(self.answer, self.value)

    def _standing(self, key: Any, fit: Fit, *, turned: bool) -> tuple[Trust, frozenset[int]]:
        """Say how far to trust the answer as an attempt at this key, and in which parts its errors were made."""
        if fit.grade >= Grade.CARRIED or fit.value == key:
            return Trust.ROUNDED, frozenset()
        if self.followed:
            route, _ = self.followed
            return route.trust, route.errors
        named = not turned and self._has_named_cause()
        explained = named or evidence.one_error(self.answer, fit.value, key, self.facts)
        return Trust.SLIPPED if explained else Trust.DOUBTFUL, frozenset({self.place})

    def _turned_reading(self) -> tuple[Any, Fit] | None:
        """Return the turned key and the answer's fit to it, if that is what the student was after."""
        if self.fit.grade >= Grade.CARRIED or not self.turned_keys or not self.works_turned:
            return None
        key = self.turned_keys[0]
        fit = self.answer.fit(key)
        if fit.grade < Grade.CARRIED and self.followed and not self.followed[0].turned:
            return None
        return key, fit

    @cached_property
    def beliefs(self) -> list[Belief]:
        """What the answer commits the student to. If there are several, they went on with at most one of them."""
        found = []
        if self.fit.value is None:
            return []
        truth = self.kind.teaches(self.key, self.facts)
        if not truth or not self.possible:
            return []
        turned = self._turned_reading()
        if turned:
            key, fit = turned
            taught, turned_truth = (self.kind.teaches_turned(value, self.facts) for value in (fit.value, key))
            found.append(believe(taught, turned_truth, fit.value, *self._standing(key, fit, turned=True), self.facts))
            if fit.grade >= Grade.CARRIED or self.followed:
                return found
        fit = self.fit
        if fit.grade < Grade.CARRIED and self.followed:
            _, fit = self.followed
        standing = self._standing(self.key, self.fit, turned=False)
        for taught in self.kind.may_teach(fit.value, self.facts):
            found.append(believe(taught, truth, fit.value, *standing, self.facts))
        return found
