"""Deals the variants of one question: fair, as different as its pool allows, and then evenly reused."""

from collections import Counter
from collections.abc import Hashable, Sequence
from enum import IntEnum

from chainmark.generator.bank.model import Question, most_steps
from chainmark.generator.variants.randomness import Stream
from chainmark.generator.variants.vet import (
    CHAIN_IN_USE,
    Candidate,
    Flaw,
    broken_rules,
    draw_variant,
    identity,
    objection,
)
from chainmark.grader.errors import ChainmarkError

_MOST_DRAWS = 3000
_TRIAL_DRAWS = 200
_PATIENCE = 40
"""Draws that may bring nothing new, for each variant seen so far, before the pool counts as used up."""


class _Wanted(IntEnum):
    NEW_CHAIN = 0
    NEW_VARIANT = 1
    LEAST_USED = 2


def effort(question: Question, draws: int) -> int:
    """Scale a number of draws down for a question whose exact powers are long."""
    steps = max(part.size for part in question.parts)
    if question.second:
        steps += most_steps(question.second.after)
    return max(draws // 25, draws // (1 + steps * question.size // 400))


def _impossible(question: Question, failures: Counter[Flaw]) -> ChainmarkError:
    rules = "; ".join(str(rule) for rule, _ in failures.most_common(2))
    where = question.where
    for rule, _ in failures.most_common(1):
        if rule.part is not None and question.parts[rule.part].kind.worded_by_author:
            where = question.parts[rule.part].where
    return ChainmarkError(
        f'{where}: question {question.position + 1} ("{question.title}") has no fair variant: {rules}.'
        " Widen its ranges, or change the chain or what is asked"
    )


def _sample(question: Question) -> list[frozenset[Flaw]]:
    """Return the rules broken by each different answerable draw of a fixed sample, stopping at a flawless one."""
    rng = Stream("trial")
    failures: Counter[Flaw] = Counter()
    verdicts: dict[Hashable, frozenset[Flaw] | None] = {}
    answerable = 0
    for _ in range(effort(question, _MOST_DRAWS)):
        draw = draw_variant(question, rng)
        if isinstance(draw, Flaw):
            failures[draw] += 1
            continue
        if (signature := identity(question, draw)) not in verdicts:
            broken = frozenset(broken_rules(question, draw))
            firm = [rule for rule in broken if rule.firm]
            failures.update(firm)
            verdicts[signature] = None if firm else broken
        if verdicts[signature] is not None:
            answerable += 1
        if verdicts[signature] == frozenset() or answerable >= effort(question, _TRIAL_DRAWS):
            break
    if not answerable:
        raise _impossible(question, failures)
    return [broken for broken in verdicts.values() if broken is not None]


def excused_rules(question: Question) -> frozenset[Flaw]:
    """Return the rules that no draw meets because of what the author asked."""
    sample = _sample(question)
    always = frozenset.intersection(*sample)
    if always in sample or not question.fixed:
        return always
    # With a fixed matrix, each choice of steps or state may break a different rule. The least faulty is allowed.
    return min(sample, key=lambda broken: (len(broken), sorted(map(str, broken))))


class Dealer:
    """Holds the pool of one question's variants, and how often each has been dealt."""

    def __init__(
        self, question: Question, dealt: Sequence[tuple[Candidate, int]] = (), excused: frozenset[Flaw] | None = None
    ) -> None:
        self.question = question
        self.excused = excused_rules(question) if excused is None else excused
        self.uses = [uses for _, uses in dealt]
        self._seen = {identity(question, draw) for draw, _ in dealt}
        self._chains = {draw.facts.fingerprint for draw, _ in dealt}
        self._failures: Counter[Flaw] = Counter()
        self._wanted = _Wanted.NEW_CHAIN
        self._queue: list[int] = []

    def _attempt(self, rng: Stream) -> Candidate | None:
        draw = draw_variant(self.question, rng, self._chains if self._wanted is _Wanted.NEW_CHAIN else ())
        if draw is CHAIN_IN_USE:
            return None
        if isinstance(draw, Flaw):
            self._failures[draw] += 1
            return None
        if (signature := identity(self.question, draw)) in self._seen:
            return None
        self._seen.add(signature)
        if rule := objection(self.question, draw, self.excused):
            self._failures[rule] += 1
            return None
        self._chains.add(draw.facts.fingerprint)
        return draw

    def _search(self, rng: Stream) -> Candidate | None:
        for attempt in range(effort(self.question, _MOST_DRAWS)):
            if draw := self._attempt(rng):
                return draw
            if attempt > _PATIENCE * (1 + len(self.uses) + self._failures.total()):
                break
        return None

    def fresh(self) -> "Dealer":
        """Return a dealer of the same question that has dealt nothing, without judging the rules again."""
        return Dealer(self.question, excused=self.excused)

    def deal(self, rng: Stream) -> tuple[int, Candidate | None]:
        """Return a variant's place in the pool, with the variant itself if it is new."""
        while self._wanted is not _Wanted.LEAST_USED:
            if draw := self._search(rng):
                self.uses.append(1)
                return len(self.uses) - 1, draw
            self._wanted = _Wanted(self._wanted + 1)
        if not self.uses:
            raise _impossible(self.question, self._failures)
        if not self._queue:
            fewest = min(self.uses)
            self._queue = rng.shuffled([index for index, uses in enumerate(self.uses) if uses == fewest])
        index = self._queue.pop()
        self.uses[index] += 1
        return index, None
