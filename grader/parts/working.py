"""Pieces of worked solutions, and of prompts, that several kinds share."""

from collections.abc import Mapping
from fractions import Fraction

from chainmark.grader.parts.facts import Facts
from chainmark.grader.text.document import Diagram, Display, Grid, Item, Maths, plain
from chainmark.grader.text.notation import equals, near

Masks = Mapping[tuple[int, int], Item]
"""What is printed in place of some entries of T, by (to, source)."""


def entry(facts: Facts, to: int, source: int, masks: Masks) -> Item:
    return masks.get((to, source)) or facts.story.number(facts.chain.T[to][source])


def matrix_of(facts: Facts, masks: Masks | None = None) -> Grid:
    if not masks:
        return facts.story.matrix(facts.chain.T)
    states = range(facts.chain.size)
    return facts.story.grid([tuple(entry(facts, to, source, masks) for source in states) for to in states])


def diagram_of(facts: Facts, masks: Masks) -> Diagram:
    states = range(facts.chain.size)
    arrows = tuple([(source, to) for source in states for to in states if facts.chain.whole[to][source]])
    return Diagram(facts.story.states, arrows, tuple([plain(entry(facts, to, source, masks)) for source, to in arrows]))


def result(left: Item, value: Fraction) -> Display:
    """Show a sum with its value."""
    return Display((Maths((left, equals((value,)), near(value))),))
