"""The working of parts that are solved by considering the first step."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from chainmark.grader.maths.numbers import Vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Maths, Paragraph
from chainmark.grader.text.markup import join
from chainmark.grader.text.notation import equals, near
from chainmark.grader.text.story import Story


def first_step_unknowns(story: Story, states: Collection[int]) -> Paragraph:
    """Say which unknown is for each starting state."""
    pairs = zip(notation.unknowns(len(states)), states, strict=True)
    return story.language.listed(
        [story.say("${x}$ from {state}", x=x, state=story.states[state]) for x, state in pairs]
    )


def first_step_working(
    facts: Facts, solution: Mapping[int, Fraction], constants: Vector, opening: Paragraph
) -> list[Block]:
    """Show, for each state in `solution`, the equation unknown = constant + the unknowns one step on."""
    story = facts.story
    letters = dict(zip(solution, notation.unknowns(len(solution)), strict=True))
    lines = []
    for (source, letter), constant in zip(letters.items(), constants, strict=True):
        onward = [(facts.chain.T[to][source], other) for to, other in letters.items()]
        lines.append(Maths((letter, "=", notation.combination([(constant, None), *onward], story.fractions))))
    values = [Paragraph((Maths((letters[state], equals((x,)), near(x))),)) for state, x in solution.items()]
    return [
        join(opening, story.say("Consider the first step:")),
        Display(tuple(lines)),
        story.say("Solving gives {values}.", values=story.language.listed(values)),
    ]
