"""Pieces of worked solutions, and of prompts, that several kinds share."""

from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache

from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import Vector, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Diagram, Display, Grid, Indexed, Item, Maths, Paragraph, plain
from chainmark.grader.text.markup import display, join, maths
from chainmark.grader.text.notation import equals, factor, near
from chainmark.grader.text.story import Story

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


def state_working(facts: Facts, n: int) -> list[Block]:
    """Show sₙ = Tⁿs₀ with the numbers in."""
    story, state = facts.story, facts.state(n)
    if n == 0:
        return [display("s_0 = {start}", start=story.vector(state))]
    power = str(n) if n > 1 else None
    sum_ = maths(
        "s_{n} = {rule} = {numbers}",
        n=n,
        rule=story.times(Indexed("T", sup=power) if power else "T", Indexed("s", "0")),
        numbers=story.times(
            Indexed(matrix_of(facts), sup=power) if power else matrix_of(facts), story.vector(facts.start)
        ),
    )
    result = Maths((equals(state), story.vector(state, near)))
    one_line = facts.chain.size <= (2 if story.by_rows else 3)
    return [Display((Maths((sum_, result)),) if one_line else (sum_, result))]


def power_working(facts: Facts, n: int) -> Display:
    power = facts.chain.power(n)
    sign = equals(p for row in power for p in row)
    return display("T^{n} {sign} {power}", n=n, sign=sign, power=facts.story.matrix(power, near))


def result(left: Item, value: Fraction) -> Display:
    """Show a sum with its value."""
    return Display((Maths((left, equals((value,)), near(value))),))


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


def eigenpairs(story: Story, modes: Iterable[tuple[Fraction, Vector]]) -> Paragraph:
    pairs = [
        story.say(
            r"${vector}$ for $\lambda = {value}$",
            vector=story.vector(vector, notation.exact),
            value=story.number(value),
        )
        for value, vector in modes
    ]
    return story.language.listed(pairs)


def count_working(facts: Facts, shares: Vector, of: int | None) -> list[Block]:
    """Turn probabilities into numbers of individuals."""
    story, counts = facts.story, scale(shares, facts.population)
    opening = story.say("Multiply by the number of {plural}.", plural=story.plural)
    if of is not None:
        return [
            opening,
            result(maths(r"{all} \times {share}", all=facts.population, share=factor(shares[of])), counts[of]),
        ]
    sides = (str(facts.population), story.vector(shares, factor), equals(counts), story.vector(counts, near))
    return [opening, Display((Maths(sides),))]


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
