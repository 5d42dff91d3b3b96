"""The working of parts that step a chain forward."""

from chainmark.grader.maths.numbers import Vector, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.scheme import Criterion, Earns, Working
from chainmark.grader.parts.working import matrix_of, result
from chainmark.grader.text.document import Block, Display, Indexed, Item, Maths
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, maths
from chainmark.grader.text.notation import equals, factor, near

POWER_OF_T = Criterion("power_of_t", "M", message("Multiplying the start by a power of $T$"))
RIGHT_POWER = Criterion("right_power", "A", message("The right power, with the right start"))


def state_working(facts: Facts, n: int) -> Working:
    """Show sₙ = Tⁿs₀ with the numbers in."""
    story, state = facts.story, facts.state(n)
    if n == 0:
        return [display("s_0 = {start}", start=story.vector(state))]
    power = str(n) if n > 1 else None
    raised: Item = Indexed("T", sup=power) if power else "T"
    rule = story.times(raised, Indexed("s", "0"))
    sum_ = maths(
        "s_{n} = {rule} = {numbers}",
        n=n,
        rule=rule,
        numbers=story.times(
            Indexed(matrix_of(facts), sup=power) if power else matrix_of(facts), story.vector(facts.start)
        ),
    )
    result = Maths((equals(state), story.vector(state, near)))
    one_line = facts.chain.size <= (2 if story.by_rows else 3)
    return [
        Display((Maths((sum_, result)),) if one_line else (sum_, result)),
        Earns(POWER_OF_T, rule),
        Earns(RIGHT_POWER, story.times(raised, story.vector(facts.start))),
    ]


def power_working(facts: Facts, n: int) -> Display:
    power = facts.chain.power(n)
    sign = equals(p for row in power for p in row)
    return display("T^{n} {sign} {power}", n=n, sign=sign, power=facts.story.matrix(power, near))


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
