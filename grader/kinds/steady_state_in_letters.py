"""Find the steady state, or one entry of it, in terms of the letters."""

from typing import ClassVar

from chainmark.grader.maths import lettered
from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.in_terms_of import InTermsOf
from chainmark.grader.parts.kind import ONE_OR_ALL, Option, Slips
from chainmark.grader.parts.known import AlgebraFor, BalancingWeights, Known
from chainmark.grader.parts.letter_algebra import in_letters
from chainmark.grader.parts.letter_working import balancing, scaling, steady_call, steady_entries, the_letters
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.steady_working import STEADY_STATE, balance_equation
from chainmark.grader.parts.system_working import SOLVING
from chainmark.grader.shapes.in_letters import InLetters
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message

BALANCING = Criterion("balancing", "M", message("Setting up the steady-state equation"))


class SteadyStateInLetters(InTermsOf, frozen=True, tag="steady_state_in_letters"):
    marks = 3
    scheme: ClassVar[Scheme] = {BALANCING: 2, SOLVING: 3, STEADY_STATE: 1}
    proves: ClassVar[dict[str, Criterion]] = dict.fromkeys(
        ["unscaled_eigenvector", "wrong_entry", "entries_reversed"], SOLVING
    )
    options: ClassVar[dict[str, Option]] = {"of": ONE_OR_ALL}

    of: int | None = None

    def _asked(self, entries: LetteredEntries) -> LetteredEntries:
        return entries if self.of is None else (entries[self.of],)

    def shape(self, facts: Facts) -> Shape:
        if self.of is not None:
            return InLetters(facts.letters)
        return InLetters(facts.letters, "vector", facts.story.states, facts.story.by_rows)

    def prompt(self, facts: Facts) -> list[Block]:
        story, letters = facts.story, the_letters(facts)
        if self.of is None:
            return [story.say("Find the steady state vector, in terms of {letters}.", letters=letters)]
        event = facts.event(self.of)
        return [
            story.say(
                "Find, in terms of {letters}, the long-run probability that {event}.", letters=letters, event=event
            )
        ]

    def worked_out(self, facts: Facts) -> LetteredEntries:
        states = range(facts.size) if self.of is None else [self.of]
        return tuple(in_letters(steady_call(state), facts) for state in states)

    def working(self, facts: Facts) -> Working:
        story = facts.story
        if part := facts.found.get(BalancingWeights()):
            opening: list[Block] = [story.say("Use the eigenvector from ({part}), and scale it.", part=part)]
        else:
            opening = balancing(facts)
        steps: Working = [*opening, Earns(BALANCING, balance_equation(story)), scaling(facts), Earns(SOLVING)]
        if self.of is None:
            return steps
        return [*steps, story.say("Take the entry for {state}.", state=story.states[self.of])]

    def slips(self, facts: Facts) -> Slips:
        steady = lettered.steady_state(facts.in_letters())
        yield "unscaled_eigenvector", self._asked(lettered.balancing_weights(facts.in_letters()))
        if self.of is None:
            yield "entries_reversed", steady[::-1]
        else:
            yield from (("wrong_entry", (entry,)) for state, entry in enumerate(steady) if state != self.of)

    def teaches(self, answer: LetteredEntries, facts: Facts) -> Known:
        return steady_entries(answer) if self.of is None else AlgebraFor(steady_call(self.of)).being(answer[0])
