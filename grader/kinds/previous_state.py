"""Find the probability of the previous state, given the present one."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import field
from msgspec.structs import replace

from chainmark.grader.errors import Unanswerable
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import STEPS, Kind, Option, Slips
from chainmark.grader.parts.known import STEPPING, Fact, StateAt
from chainmark.grader.parts.scheme import Criterion, Earns, Scheme, Working
from chainmark.grader.parts.stepping_working import shares_working, state_briefly
from chainmark.grader.parts.working import result
from chainmark.grader.shapes.numeric import Scalar
from chainmark.grader.shapes.shape import Shape
from chainmark.grader.text.document import Block, Ratio
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths
from chainmark.grader.text.notation import factor, near

ONE_STEP_EARLIER = Criterion("one_step_earlier", "M", message("Finding the probabilities one step earlier"))
JOINT = Criterion("joint", "M", message("Multiplying, to find the probability of the two states together"))
CONDITIONAL = Criterion("conditional", "M", message("Dividing by the probability of the state that is seen"))
CONDITIONAL_PROBABILITY = Criterion("conditional_probability", "A", message("The conditional probability"))


class PreviousState(Kind, frozen=True, tag="previous_state"):
    skill = "paths"
    marks = 3
    scheme: ClassVar[Scheme] = {ONE_STEP_EARLIER: 4, JOINT: 2, CONDITIONAL: 3, CONDITIONAL_PROBABILITY: 1}
    proves: ClassVar[dict[str, Criterion]] = {"condition_ignored": ONE_STEP_EARLIER, "joint_for_conditional": JOINT}
    needs = STEPPING
    options: ClassVar[dict[str, Option]] = {
        "from": Option("state", "The earlier state, whose probability is asked for.", "random"),
        "to": Option("state", "The state that is seen.", "random"),
        "steps": replace(STEPS, help="When it is seen.", default="2..3"),
    }

    source: int = field(name="from")
    to: int
    steps: int

    def _joint(self, facts: Facts) -> Fraction:
        return facts.shares(self.steps - 1)[self.source] * facts.chain.T[self.to][self.source]

    def shape(self, facts: Facts) -> Shape:
        return Scalar()

    def prompt(self, facts: Facts) -> list[Block]:
        story = facts.story
        return [
            story.say(
                "Given that {subject} {does} {when}, find the probability that {event} {earlier}.",
                subject=facts.one,
                does=story.phrases[self.to],
                when=story.at(self.steps),
                event=story.event(story.pronoun, self.source),
                earlier=story.at(self.steps - 1),
            )
        ]

    def solve(self, facts: Facts) -> Fraction:
        seen = facts.shares(self.steps)[self.to]
        if not seen:
            raise Unanswerable("the state that is seen cannot occur then")
        return self._joint(facts) / seen

    def other_methods(self, facts: Facts) -> Iterable[Fraction]:
        seen = facts.chain.after(facts.shares(self.steps - 1), 1)[self.to]
        return [self._joint(facts) / seen] if seen else []

    def working(self, facts: Facts) -> Working:
        story, n = facts.story, self.steps
        names = {"before": story.states[self.source], "seen": story.states[self.to]}
        share, move = facts.shares(n - 1)[self.source], facts.chain.T[self.to][self.source]
        product = maths(r"{share} \times {move}", share=factor(share), move=story.number(move))
        quotient = Ratio(factor(self._joint(facts)), factor(facts.shares(n)[self.to]))
        return [
            *state_briefly(facts, n - 1),
            *shares_working(facts),
            Earns(ONE_STEP_EARLIER, near(share)),
            story.say("Multiply to find the probability of {before} followed by {seen}.", **names),
            result(product, self._joint(facts)),
            Earns(JOINT, product),
            *state_briefly(facts, n),
            story.say(
                "Divide the probability of {before} followed by {seen} by the probability of {seen} {when}.",
                when=story.at(n),
                **names,
            ),
            result(quotient, self.solve(facts)),
            Earns(CONDITIONAL, quotient),
        ]

    def slips(self, facts: Facts) -> Slips:
        yield "joint_for_conditional", self._joint(facts)
        yield "condition_ignored", facts.shares(self.steps - 1)[self.source]
        for move in {facts.chain.T[self.to][self.source], facts.chain.T[self.source][self.to]}:
            yield "forward_for_backward", move

    def finds(self, facts: Facts) -> Iterable[Fact[Any]]:
        return [StateAt(self.steps - 1), StateAt(self.steps)]
