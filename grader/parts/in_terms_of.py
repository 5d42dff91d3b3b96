"""What the kinds share whose answers are in terms of a question's letters."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.maths.quotient import simplest
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Pick
from chainmark.grader.parts.known import AlgebraFor, LetteredMatrix, Need, TransitionMatrix


class InTermsOf(Kind, frozen=True, kw_only=True):
    skill = "unknown probabilities"
    needs: ClassVar[tuple[Need, ...]] = (TransitionMatrix, LetteredMatrix, AlgebraFor)

    key: LetteredEntries = ()
    """In its simplest form, which is found once, as the part is dealt."""

    def worked_out(self, facts: Facts) -> LetteredEntries:
        """Return the answer in any form."""
        raise NotImplementedError

    def complete(self, facts: Facts, pick: Pick) -> Self:
        return replace(self, key=tuple(map(simplest, self.worked_out(facts))))

    def solve(self, facts: Facts) -> LetteredEntries:
        entries = self.worked_out(facts)
        return self.key if all(x.same_as(y) for x, y in zip(entries, self.key, strict=True)) else entries

    def flaws(self, facts: Facts, key: LetteredEntries) -> Iterable[str]:
        return [] if any(entry.number is None for entry in key) else ["the answer has no letter in it"]
