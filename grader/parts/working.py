"""Pieces of worked solutions, and of prompts, that several kinds share."""

from collections.abc import Mapping
from fractions import Fraction

from chainmark.grader.maths.numbers import sum_of
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.scheme import Criterion
from chainmark.grader.text.document import Block, Diagram, Display, Grid, Item, Maths, Paragraph, plain, width
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import join, paragraph
from chainmark.grader.text.notation import equals, joined, near

SET_OUT = Criterion("set_out", "M", message("Setting out the probabilities of the moves, state by state"))
TRANSITION_MATRIX = Criterion("transition_matrix", "A", message("Every entry of the transition matrix"))


Masks = Mapping[tuple[int, int], Item]
"""What is printed in place of some entries of T, by (to, source)."""

_MOST_SUBTRACTED = 5
_WIDEST_LINE = 60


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


def moves_between(facts: Facts) -> list[tuple[int, int]]:
    """Return the source and target of each move to another state, or of each loop if there is no such move."""
    arrows = diagram_of(facts, {}).arrows
    return [(source, to) for source, to in arrows if source != to] or list(arrows)


def arrow(facts: Facts, source: int, to: int) -> Paragraph:
    """Name one move, with its probability."""
    story = facts.story
    move = f"{story.states[source]} → {story.states[to]}"
    return paragraph("{move} (${p}$)", move=move, p=story.number(facts.chain.T[to][source]))


def left_over(facts: Facts, to: int, source: int) -> Maths:
    """Print an entry of T as 1 less the other moves from its state, which are added up first if they are many."""
    others = [row[source] for state, row in enumerate(facts.chain.T) if state != to and row[source]]
    if len(others) > _MOST_SUBTRACTED:
        others = [sum_of(others)]
    return joined(["1", *map(facts.story.number, others)], "−")


def which_way_round(facts: Facts) -> Paragraph:
    story = facts.story
    if story.by_rows:
        rule = story.say("Each row is for the moves from one state, and sums to 1.")
    else:
        rule = story.say("Each column is for the moves from one state, and sums to 1.")
    return join(rule, story.say("The order is {states}.", states=story.order))


def first_with_a_loop(facts: Facts) -> int | None:
    """Return the first state that may be either kept or left."""
    return next((state for state, row in enumerate(facts.chain.T) if 0 < row[state] < 1), None)


def staying_working(facts: Facts) -> list[Paragraph]:
    """Show, for one state, how a probability of staying follows from those of leaving."""
    story, T = facts.story, facts.chain.T
    state = first_with_a_loop(facts)
    if state is None:
        return []
    return [
        story.say(
            "For example, the probability of staying in the state {state} is ${rest} = {p}$.",
            state=story.states[state],
            rest=left_over(facts, state, state),
            p=story.number(T[state][state]),
        )
    ]


def equation(*pieces: Maths) -> Display:
    """Run the pieces of one equation together, starting a new line where they would be too wide."""
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if width(lines[-1]) + width(piece) > _WIDEST_LINE:
            lines.append(piece)
        else:
            lines[-1] = Maths((lines[-1], piece))
    return Display(tuple(lines))


def quoted(facts: Facts, part: str, *pieces: Maths) -> list[Block]:
    """Quote an equation from an earlier part."""
    return [facts.story.say("From ({part}):", part=part), equation(*pieces)]


def being(value: Fraction) -> Maths:
    """Print the end of an equation whose value is a number."""
    return Maths((equals((value,)), near(value)))


def result(left: Item, value: Fraction) -> Display:
    """Show a sum with its value."""
    return Display((Maths((left, equals((value,)), near(value))),))
