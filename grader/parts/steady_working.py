"""The working of parts that find a steady state."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache

from chainmark.grader.maths import linear, spectrum
from chainmark.grader.maths.numbers import ONE, ZERO, Vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import RankedEigenvector, SteadyEquations, SteadyVector
from chainmark.grader.parts.scheme import Criterion, Earns, Working
from chainmark.grader.parts.stepping_working import being_vector
from chainmark.grader.parts.system_working import RIGHT_EQUATIONS, SOLVING, by_hand, in_brief, listed, tidy, value_of
from chainmark.grader.parts.working import equation, matrix_of
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Maths, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, join, maths
from chainmark.grader.text.story import Story

STEADY_STATE = Criterion(
    "steady_state", "A", message("The steady state, summing to 1"), message("The steady-state probability")
)


STEADY_METHOD = Criterion(
    "steady_method", "M", message("Setting up the steady-state equation, or using a high power of $T$")
)

_WIDEST_PRODUCT = 4
"""With more states, the matrix alone fills the line."""


@lru_cache(maxsize=256)
def letters_for_states(story: Story) -> tuple[Paragraph, Paragraph]:
    """List the unknowns of a steady state, and the states that they stand for."""
    letters = [Maths((letter,)) for letter in notation.unknowns(len(story.states))]
    return listed(story, letters), story.language.listed(story.states)


def balance_equation(story: Story) -> Maths:
    return maths("sT = s" if story.by_rows else "Ts = s")


def matrix_equation(facts: Facts) -> list[Block]:
    """Name the unknowns, and write Ts = s with the numbers in."""
    story = facts.story
    letters, states = letters_for_states(story)
    opening = story.say(
        "Let {letters} be the entries of the steady state $s$ for {states}. They sum to 1, and ${balance}$:",
        letters=letters,
        states=states,
        balance=balance_equation(story),
    )
    if facts.size > _WIDEST_PRODUCT:
        return [opening, display("T = {matrix}", matrix=matrix_of(facts))]
    unknowns = story.column(notation.unknowns(facts.size))
    return [opening, display("{product} = {s}", product=story.times(matrix_of(facts), unknowns), s=unknowns)]


@lru_cache(maxsize=4096)
def _balance(row: tuple[int, ...], denominator: int, state: int, fractions: bool) -> Maths:
    letters = notation.unknowns(len(row))
    terms = [(Fraction(p, denominator), letter) for p, letter in zip(row, letters, strict=True)]
    return Maths((notation.combination(terms, fractions), "=", letters[state]))


def steady_equations(facts: Facts) -> Display:
    """Write the equation for each state, and then the one for the total."""
    chain = facts.chain
    lines = [_balance(row, chain.denominator, state, facts.story.fractions) for state, row in enumerate(chain.whole)]
    total = Maths((notation.joined(notation.unknowns(chain.size), "+"), "=", "1"))
    return Display((*lines, total))


def first_equation(facts: Facts) -> Maths:
    """Return the equation for the first state, cut to fit a margin."""
    letters = notation.unknowns(facts.size)
    terms = zip(facts.chain.T[0], letters, strict=True)
    return Maths((in_brief(terms, facts.story.fractions), "=", letters[0]))


def _relation(first: int, second: int, facts: Facts) -> Maths:
    """Relate two entries of the steady state in whole numbers, as in 3x = 2y."""
    steady, letters = facts.steady(), notation.unknowns(facts.size)
    left, right = linear.whole_multiple((steady[second], steady[first]))
    return Maths(
        (notation.combination([(left, letters[first])]), "=", notation.combination([(right, letters[second])]))
    )


def _collected(state: int, kept: Sequence[int], facts: Facts) -> Maths:
    """Write a state's equation with its own unknown on the right only, as in 0.2y + 0.1z = 0.5x."""
    row, letters, fractions = facts.chain.T[state], notation.unknowns(facts.size), facts.story.fractions
    arriving = notation.combination([(row[other], letters[other]) for other in kept if other != state], fractions)
    return Maths((arriving, "=", notation.combination([(ONE - row[state], letters[state])], fractions)))


def _elimination(kept: Sequence[int], facts: Facts) -> Paragraph:
    """Go from the equations of two or three states to relations between pairs of unknowns."""
    story, letters = facts.story, notation.unknowns(facts.size)
    if len(kept) == 2:
        return story.say(
            "The equation for {state} gives ${equation}$.",
            state=story.states[kept[0]],
            equation=_collected(kept[0], kept, facts),
        )
    first, second, third = kept
    return story.say(
        "The equations for {states} give {equations}. Eliminating ${z}$ gives ${without_z}$,"
        " and eliminating ${y}$ gives ${without_y}$.",
        states=story.names((first, second)),
        equations=listed(story, [_collected(state, kept, facts) for state in (first, second)]),
        z=letters[third],
        without_z=_relation(first, second, facts),
        y=letters[second],
        without_y=_relation(first, third, facts),
    )


def _ratio(letters: Sequence[str], whole: Vector) -> Maths:
    return Maths((notation.joined(letters, ":"), "=", notation.joined(map(notation.fraction, whole), ":")))


def solved_steady_state(facts: Facts) -> tuple[Paragraph, Maths]:
    """Solve the steady-state equations. Return the working, and the gist of it for a margin."""
    story, steady, letters = facts.story, facts.steady(), notation.unknowns(facts.size)
    values = [value_of(letter, x) for letter, x in zip(letters, steady, strict=True)]
    kept = [state for state, x in enumerate(steady) if x]
    shares = tuple(steady[state] for state in kept)
    if not by_hand(shares):
        return story.say("A calculator solves these equations: {values}.", values=listed(story, values)), values[0]
    sentences = []
    if left := [state for state in range(facts.size) if state not in kept]:
        zeros = listed(story, [values[state] for state in left])
        sentences.append(
            story.say(
                "In the end the chain leaves {states} for good, so {zeros}.", states=story.names(left), zeros=zeros
            )
        )
    if len(kept) == 1:
        return join(*sentences, story.say("The total then gives ${value}$.", value=values[kept[0]])), values[kept[0]]
    whole = linear.whole_multiple(shares)
    ratio = _ratio([letters[state] for state in kept], whole)
    scaling = story.say(
        "So ${ratio}$. To make the total 1, divide by {total}: {values}.",
        ratio=ratio,
        total=int(sum(whole)),
        values=listed(story, [values[state] for state in kept]),
    )
    return join(*sentences, _elimination(kept, facts), scaling), ratio


def steady_equation_working(facts: Facts) -> list[Block]:
    """Set up Ts = s, or say which part did."""
    story = facts.story
    if part := facts.found.get(SteadyEquations()):
        return [
            story.say("Use the equations for ${balance}$ from ({part}).", balance=balance_equation(story), part=part)
        ]
    return matrix_equation(facts)


def quoted_steady_state(facts: Facts) -> list[Block]:
    """Take the steady state from an earlier part that found it, or an eigenvector for 1. Otherwise return nothing."""
    story, steady = facts.story, facts.steady()
    letters = story.column(notation.unknowns(facts.size))
    named = maths("s = {letters}", letters=letters)
    value = Maths(("=", story.vector(steady, notation.fraction))) if tidy(steady) else being_vector(facts, steady)
    if part := facts.found.get(SteadyVector()):
        return [story.say("The steady state was found in ({part}):", part=part), equation(named, value)]
    if part := facts.found.get(RankedEigenvector(0)):
        scaling = story.say(
            "Scale the eigenvector for the eigenvalue 1 from ({part}), so that its entries sum to 1:", part=part
        )
        vector = spectrum.eigenvector(facts.chain, ONE)
        factor = notation.fraction(1 / sum(vector, ZERO))
        return [scaling, equation(named, Maths(("=", factor, story.vector(vector, notation.exact))), value)]
    return []


def steady_working(facts: Facts, method: Criterion = STEADY_METHOD) -> Working:
    """Find the steady state in full, or quote it, with the points for it."""
    solution, gist = solved_steady_state(facts)
    setting_up = Earns(method, balance_equation(facts.story))
    equations, solving = Earns(RIGHT_EQUATIONS, first_equation(facts)), Earns(SOLVING, gist)
    if quotation := quoted_steady_state(facts):
        return [*quotation, setting_up, equations, solving]
    return [*steady_equation_working(facts), setting_up, steady_equations(facts), equations, solution, solving]
