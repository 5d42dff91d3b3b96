"""The working of parts that find a steady state."""

from fractions import Fraction
from functools import lru_cache

from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import Vector
from chainmark.grader.parts.facts import Facts
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Maths, Paragraph
from chainmark.grader.text.markup import display, join, maths
from chainmark.grader.text.notation import equals, near
from chainmark.grader.text.story import Story


@lru_cache(maxsize=256)
def letters_for_states(story: Story) -> tuple[Paragraph, Paragraph]:
    """List the unknowns of a steady state, and the states that they stand for."""
    letters = [Paragraph((Maths((letter,)),)) for letter in notation.unknowns(len(story.states))]
    return story.language.listed(letters), story.language.listed(story.states)


def balance_equation(story: Story) -> Maths:
    return maths("sT = s" if story.by_rows else "Ts = s")


@lru_cache(maxsize=4096)
def _balance(row: tuple[int, ...], denominator: int, state: int, fractions: bool) -> Maths:
    letters = notation.unknowns(len(row))
    terms = [(Fraction(p, denominator), letter) for p, letter in zip(row, letters, strict=True)]
    return Maths((notation.combination(terms, fractions), "=", letters[state]))


def steady_equations(facts: Facts) -> list[Block]:
    story, chain = facts.story, facts.chain
    lines = [_balance(row, chain.denominator, state, story.fractions) for state, row in enumerate(chain.whole)]
    letters, states = letters_for_states(story)
    opening = story.say(
        "Let {letters} be the entries of the steady state $s$ for {states}. Then ${balance}$, and they sum to 1:",
        letters=letters,
        states=states,
        balance=balance_equation(story),
    )
    total = Maths((notation.joined(notation.unknowns(chain.size), "+"), "=", "1"))
    return [opening, Display((*lines, total))]


def steady_working(facts: Facts) -> list[Block]:
    """Solve the steady-state equations."""
    steady = facts.steady()
    letters = notation.unknowns(facts.chain.size)
    tidy = all(x.denominator < 10**6 for x in steady)
    values = [
        Paragraph((Maths((letter, "=", notation.fraction(x)) if tidy else (letter, equals((x,)), near(x))),))
        for letter, x in zip(letters, steady, strict=True)
    ]
    if facts.chain.size > 2 or not all(steady):
        return [
            *steady_equations(facts),
            facts.story.say("Solving these together gives {values}.", values=facts.story.language.listed(values)),
        ]
    (_, back), (out, _) = facts.chain.T
    left, right = (notation.combination([term], facts.story.fractions) for term in ((back, "y"), (out, "x")))
    return [
        *steady_equations(facts),
        facts.story.say(
            "The first equation gives ${left} = {right}$. With $x + y = 1$, this gives {values}.",
            left=left,
            right=right,
            values=facts.story.language.listed(values),
        ),
    ]


def _settled_power(chain: Chain, steady: Vector) -> int | None:
    """Return a round power of T whose every column is within 1e-7 of the steady state."""
    # Each step shrinks the gap between columns by the probability that they all share (Doeblin's bound).
    if (1 - sum(map(min, chain.whole)) / chain.denominator) ** 100 < 1e-7:
        return 100
    import numpy

    T, limit = numpy.array(chain.T, dtype=float), numpy.array([[float(x)] for x in steady])
    powers = (100, 200, 500, 1000, 10_000, 1_000_000)
    return next((n for n in powers if abs(numpy.linalg.matrix_power(T, n) - limit).max() < 1e-7), None)


def high_power_working(facts: Facts) -> list[Block]:
    """Find the steady state again from a power of T that has really settled."""
    if not facts.chain.structure.settles:
        return [
            facts.story.say(
                "A high power of $T$ does not show this: the chain is periodic, so its powers never settle."
            )
        ]
    story, steady = facts.story, facts.steady()
    n = _settled_power(facts.chain, steady)
    if n is None:
        return [story.say("A high power of $T$ is no help here, because this chain settles too slowly.")]
    if story.by_rows:
        method = story.say("A power of $T$ so high that all its rows agree also gives the steady state.")
    else:
        method = story.say("A power of $T$ so high that all its columns agree also gives the steady state.")
    if n > 100:
        method = join(method, story.say("This chain settles slowly, so go beyond $T^{100}$."))
    power = story.grid([(near(x),) * len(steady) for x in steady])
    return [method, display(r"T^{n} \approx {power}", n=n, power=power)]
