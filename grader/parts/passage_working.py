"""The working of parts that are solved by considering the first step."""

from collections.abc import Callable, Container, Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import ONE, ZERO, Matrix, Vector, identity_matrix, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import Fact
from chainmark.grader.parts.scheme import Criterion, Earns, Working
from chainmark.grader.parts.system_working import (
    RIGHT_EQUATIONS,
    SOLVING,
    Summands,
    by_hand,
    in_brief,
    listed,
    rounded_value,
    tidy,
    value_of,
)
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Maths, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.story import Story

FIRST_STEP = Criterion(
    "first_step", "M", message("Setting up equations from the first step, or using an equivalent matrix method")
)


class FirstSteps(Struct, frozen=True):
    """One equation for each state on the way to an end: its unknown = a constant + the unknowns one step on."""

    story: Story
    states: tuple[int, ...]
    """The one asked about comes first."""
    rows: Matrix
    """For each state, the constant and then the coefficient of each unknown."""
    quoted: Mapping[int, str]
    """The part that found the unknown at each of these places. Its row holds just its value."""

    @property
    def letters(self) -> tuple[str, ...]:
        return notation.unknowns(len(self.states))

    @property
    def unknowns(self) -> Paragraph:
        """Say which unknown is for each starting state."""
        story, pairs = self.story, zip(self.letters, self.states, strict=True)
        return story.language.listed(
            [story.say("${x}$ from {state}", x=x, state=story.states[state]) for x, state in pairs]
        )

    def terms(self, row: Vector) -> Summands:
        """Pair the numbers of a row, which may have lost its last unknowns, with what they multiply."""
        return zip(row, (None, *self.letters), strict=False)

    def equation(self, place: int, row: Vector, times: Fraction = ONE) -> Maths:
        fractions = self.story.fractions or not all(map(notation.is_short, (times, *row)))
        left = notation.combination([(times, self.letters[place])], fractions)
        return Maths((left, "=", notation.combination(self.terms(row), fractions)))

    def brief_equation(self, place: int) -> Maths:
        return Maths((self.letters[place], "=", in_brief(self.terms(self.rows[place]), self.story.fractions)))

    def solution(self) -> Vector:
        pairs = zip(identity_matrix(len(self.rows)), self.rows, strict=True)
        found = linear.solve([[*(x - p for x, p in zip(unit, row[1:], strict=True)), row[0]] for unit, row in pairs])
        assert found is not None
        return found


def _equations(
    facts: Facts, source: int, ends: Container[int], goal: int | None, found: Mapping[int, str]
) -> FirstSteps:
    T, states = facts.chain.T, [source]
    values = {state: _equations(facts, state, ends, goal, {}).solution()[0] for state in found}
    values = {state: x for state, x in values.items() if tidy((x,))}
    for state in states:
        if state not in values:
            states += [to for to, row in enumerate(T) if row[state] and to not in ends and to not in states]
    states[1:] = sorted(states[1:])
    rows = []
    for state in states:
        if state in values:
            rows.append((values[state], *(ZERO for _ in states)))
        else:
            constant = ONE if goal is None else T[goal][state]
            rows.append((constant, *(ZERO if to in ends else T[to][state] for to in states)))
    quoted = {place: found[state] for place, state in enumerate(states) if state in values}
    return FirstSteps(facts.story, tuple(states), tuple(rows), quoted)


def first_steps(
    facts: Facts, source: int, ends: Container[int], unknown: Callable[[int], Fact[Fraction]], goal: int | None = None
) -> FirstSteps:
    """Set up the equations for the time to reach an end, or for the probability that it is the `goal`.

    `unknown` names that fact for each starting state, so that one which an earlier part found can be quoted.
    """
    others = [state for state in range(facts.size) if state != source and state not in ends]
    found = {state: facts.found[unknown(state)] for state in others if unknown(state) in facts.found}
    return _equations(facts, source, ends, goal, found)


def _substituted(row: Vector, last: Vector) -> Vector:
    """Replace a row's last unknown with what it equals."""
    return tuple(x + row[-1] * y for x, y in zip(row[:-1], last, strict=True))


def _by_substitution(steps: FirstSteps) -> list[Paragraph]:
    """Remove the unknowns one at a time from the last, until the one asked about is left."""
    story, sentences = steps.story, []
    rows: Sequence[Vector] = steps.rows
    while rows:
        *earlier, last = rows
        place, letter, leaving = len(earlier), steps.letters[len(earlier)], 1 - last[-1]
        isolated = scale(last[:-1], 1 / leaving)
        if leaving != 1:
            sentences.append(
                story.say(
                    "Collecting the terms in ${x}$ gives ${collected}$, so ${isolated}$.",
                    x=letter,
                    collected=steps.equation(place, last[:-1], leaving),
                    isolated=steps.equation(place, isolated),
                )
            )
        rows = [_substituted(row, isolated) for row in earlier]
        if changed := [steps.equation(other, row) for other, row in enumerate(rows) if earlier[other][-1]]:
            sentences.append(
                story.say("Substituting for ${x}$ gives {equations}.", x=letter, equations=listed(story, changed))
            )
    return sentences


def _solving(steps: FirstSteps, solution: Vector) -> list[Paragraph]:
    if by_hand(solution):
        return _by_substitution(steps)
    values = listed(steps.story, [rounded_value(*pair) for pair in zip(steps.letters, solution, strict=True)])
    return [steps.story.say("A calculator solves these equations: {values}.", values=values)]


def first_step_working(steps: FirstSteps, opening: Paragraph, method: Criterion = FIRST_STEP) -> Working:
    """Write the equations and solve them. The `opening` says what the unknowns are, and why the equations hold."""
    letter, solution = steps.letters[0], steps.solution()
    places = [place for place in range(len(steps.rows)) if place not in steps.quoted]
    first, *others = [steps.equation(place, steps.rows[place]) for place in places]
    working: list[Block | Earns] = [opening, Display((first,)), Earns(method, steps.brief_equation(0))]
    if others:
        working.append(Display(tuple(others)))
    for place, part in steps.quoted.items():
        value = steps.equation(place, steps.rows[place])
        working.append(steps.story.say("From ({part}), ${result}$.", part=part, result=value))
    return [
        *working,
        Earns(RIGHT_EQUATIONS, steps.brief_equation(places[-1])),
        *_solving(steps, solution),
        Earns(SOLVING, value_of(letter, solution[0])),
    ]


def time_rule(story: Story) -> Paragraph:
    return story.say("From any state, count 1 for the first step, and add the expected number from where it leads:")
