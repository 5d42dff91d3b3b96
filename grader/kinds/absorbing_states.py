"""List the absorbing states."""

from typing import ClassVar

from chainmark.grader.maths.numbers import transpose
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind, Slips
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join

NEVER_LEFT = Criterion("never_left", "R", message("Looking for states in which the probability of staying is 1"))
ALL_ABSORBING = Criterion("all_absorbing", "A", message("Every absorbing state, and no other"))


class AbsorbingStates(Kind, frozen=True, tag="absorbing_states"):
    skill = "classifying chains"
    marks = 1
    scheme: ClassVar[Scheme] = {NEVER_LEFT: 2, ALL_ABSORBING: 1}

    def shape(self, facts: Facts) -> Shape:
        return Choice(facts.story.states, many=True, none=facts.story.language.phrase("None of them"))

    def prompt(self, facts: Facts) -> list[Block]:
        return [facts.story.say("Which of the states, if any, are absorbing?")]

    def solve(self, facts: Facts) -> tuple[int, ...]:
        return facts.stochastic_chain().structure.absorbing

    def working(self, facts: Facts) -> Working:
        story, absorbing = facts.story, self.solve(facts)
        rule = story.say("An absorbing state is never left: the probability of staying there is 1.")
        if absorbing:
            found = story.say("That is true of {states}.", states=story.names(absorbing))
        else:
            found = story.say("No state here is like that.")
        most = max(row[state] for state, row in enumerate(facts.chain.T))
        return [join(rule, found), Earns(NEVER_LEFT, story.say("the highest is ${most}$", most=story.number(most)))]

    def slips(self, facts: Facts) -> Slips:
        key, T = self.solve(facts), facts.chain.T
        loops = tuple(state for state, row in enumerate(T) if row[state])
        certain = tuple(state for state, column in enumerate(transpose(T)) if 1 in column)
        if loops != key:
            yield "loop_for_absorbing", loops
        if certain not in (key, loops):
            yield "certain_move_for_absorbing", certain
