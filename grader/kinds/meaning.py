"""Choose what one entry of the transition matrix means."""

from typing import ClassVar, Self

from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.parts.choosing import MultipleChoice
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Pick, pick_from
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.working import Masks, arrow, entry
from chainmark.grader.text.document import Block, Paragraph
from chainmark.grader.text.language import message

ROW_AND_COLUMN = Criterion("row_and_column", "R", message("Reading the move from the row and the column of the entry"))
MEANING = Criterion("meaning", "A", message("The meaning of the entry"))


class Meaning(MultipleChoice, frozen=True, tag="meaning"):
    skill = "transition matrices"
    scheme: ClassVar[Scheme] = {ROW_AND_COLUMN: 2, MEANING: 1}
    given_away_by = ("words", "table", "diagram")
    mistakes = ("direction_reversed", "entry_for_long_run", "staying_for_moving")

    source: int = 0
    to: int = 0

    def complete(self, facts: Facts, pick: Pick) -> Self:
        T = facts.chain.whole
        entries = [p for row in T for p in row]
        moves = [(j, i) for i, row in enumerate(T) for j, p in enumerate(row) if i != j and p and entries.count(p) == 1]
        source, to = pick_from(
            moves, pick, "every entry off the diagonal appears twice, so naming one by its value is ambiguous"
        )
        if facts.chain.T[to][source] in (steady[to] for steady in facts.chain.steady_states):
            raise Unanswerable("the entry is a long-run probability too")
        return replace(super().complete(facts, pick), source=source, to=to)

    def question(self, facts: Facts) -> Paragraph:
        return self._asking(facts, {})

    def _asking(self, facts: Facts, masks: Masks) -> Paragraph:
        return facts.story.say(
            "What does the entry ${p}$ in $T$ represent?", p=entry(facts, self.to, self.source, masks)
        )

    def prompt_hiding(self, facts: Facts, masks: Masks) -> list[Block]:
        return [self._asking(facts, masks), *self.prompt(facts)[1:]]

    def choices(self, facts: Facts) -> list[Paragraph]:
        story = facts.story

        def move(source: int, to: int) -> Paragraph:
            return story.say(
                "The probability that, if {subject} {does}, {event} {later}.",
                subject=story.subject,
                does=story.phrases[source],
                event=story.event(story.pronoun, to),
                later=story.later,
            )

        long_run = story.say("The long-run probability that {event}.", event=story.event(story.subject, self.to))
        return [move(self.source, self.to), move(self.to, self.source), long_run, move(self.source, self.source)]

    def working(self, facts: Facts) -> Working:
        story = facts.story
        move = {"source": story.states[self.source], "target": story.states[self.to]}
        if story.by_rows:
            place = story.say(
                "The entry is in the row for moves from {source} and the column for moves to {target}.", **move
            )
        else:
            place = story.say(
                "The entry is in the column for moves from {source} and the row for moves to {target}.", **move
            )
        return [place, Earns(ROW_AND_COLUMN, arrow(facts, self.source, self.to))]
