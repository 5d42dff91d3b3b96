"""The working of parts that step a chain forward."""

from chainmark.grader.maths.numbers import Vector, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import MatrixPower, StateAt
from chainmark.grader.parts.precision import one_precision
from chainmark.grader.parts.scheme import Criterion, Earns, Working
from chainmark.grader.parts.working import equation, matrix_of, quoted, result
from chainmark.grader.text.document import Block, Display, Indexed, Item, Maths, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, maths
from chainmark.grader.text.notation import factor

POWER_OF_T = Criterion("power_of_t", "M", message("Multiplying the start by a power of $T$"))
RIGHT_POWER = Criterion("right_power", "A", message("The right power, with the right start"))
EXPECTED_NUMBER = Criterion("expected_number", "A", message("The expected numbers"), message("The expected number"))
PROBABILITY = Criterion("probability", "A", message("The probability"))

_LONGEST_IN_A_MARGIN = 4


def raised(base: Item, n: int) -> Item:
    return Indexed(base, sup=str(n)) if n > 1 else base


def being_vector(facts: Facts, vector: Vector) -> Maths:
    """Print the end of an equation whose value is a vector."""
    sign, show = one_precision(vector, facts.story)
    return Maths((sign, facts.story.vector(vector, show)))


def _being_power(facts: Facts, n: int) -> Maths:
    power = facts.chain.power(n)
    sign, show = one_precision([p for row in power for p in row], facts.story)
    return Maths((sign, facts.story.matrix(power, show)))


def state_rule(facts: Facts, n: int) -> Maths:
    return maths("s_{n} = {rule}", n=n, rule=facts.story.times(raised("T", n), Indexed("s", "0")))


def _state_numbers(facts: Facts, n: int) -> tuple[Maths, Maths]:
    numbers = facts.story.times(raised(matrix_of(facts), n), facts.story.vector(facts.start))
    return Maths(("=", numbers)), being_vector(facts, facts.state(n))


def state_briefly(facts: Facts, n: int) -> list[Block]:
    """Show sₙ = Tⁿs₀ with the numbers in, or quote it, as one step of a longer solution."""
    if n == 0:
        return [display("s_0 = {start}", start=facts.story.vector(facts.start))]
    numbers, value = _state_numbers(facts, n)
    if part := facts.found.get(StateAt(n)):
        return quoted(facts, part, state_rule(facts, n), value)
    return [equation(state_rule(facts, n), numbers, value)]


def state_working(facts: Facts, n: int) -> Working:
    """Show sₙ = Tⁿs₀, and then the same with the numbers in."""
    story = facts.story
    start = story.vector(facts.start) if facts.size <= _LONGEST_IN_A_MARGIN else Indexed("s", "0")
    method = Earns(POWER_OF_T, story.times(raised("T", n), Indexed("s", "0")))
    accuracy = Earns(RIGHT_POWER, story.times(raised("T", n), start))
    if StateAt(n) in facts.found:
        return [*state_briefly(facts, n), method, accuracy]
    numbers, value = _state_numbers(facts, n)
    return [
        story.say("Each multiplication by $T$ makes one move, so ${rule}$.", rule=state_rule(facts, n)),
        method,
        equation(maths("s_{n} {numbers}", n=n, numbers=numbers), value),
        accuracy,
    ]


def shares_working(facts: Facts) -> list[Paragraph]:
    """Say how probabilities come from a state vector, if it holds numbers of individuals."""
    if not facts.counted:
        return []
    return [facts.story.say("Divide the entries by {total} to get probabilities.", total=facts.total)]


def given_working(facts: Facts, start: Vector) -> Display:
    """Write down T and the start, for a solution that goes on to use only their letters."""
    return equation(
        maths(r"T = {grid},\quad", grid=matrix_of(facts)), maths("s_0 {start}", start=being_vector(facts, start))
    )


def power_working(facts: Facts, n: int) -> list[Block]:
    power = maths("T^{n} {value}", n=n, value=_being_power(facts, n))
    if part := facts.found.get(MatrixPower(n)):
        return quoted(facts, part, power)
    return [Display((power,))]


def raising_working(facts: Facts, n: int) -> list[Block]:
    """Show Tⁿ, with T itself written out unless the power can be quoted."""
    if MatrixPower(n) in facts.found:
        return power_working(facts, n)
    return [equation(maths("T^{n} = {numbers}", n=n, numbers=raised(matrix_of(facts), n)), _being_power(facts, n))]


def count_working(facts: Facts, shares: Vector, of: int | None) -> list[Block]:
    """Turn probabilities into numbers of individuals."""
    story, counts = facts.story, scale(shares, facts.population)
    opening = story.say("Multiply by the number of {plural}.", plural=story.plural)
    if of is not None:
        return [
            opening,
            result(maths(r"{all} \times {share}", all=facts.population, share=factor(shares[of])), counts[of]),
        ]
    return [
        opening,
        equation(Maths((str(facts.population), story.vector(shares, factor))), being_vector(facts, counts)),
    ]
