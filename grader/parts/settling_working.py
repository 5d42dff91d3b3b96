"""The working that finds where a chain settles from a high power of T."""

from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import Matrix, Vector, decimal_text, magnitude, scale
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.working import matrix_of
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Indexed, Item
from chainmark.grader.text.markup import display, join, maths

_POWERS = (100, 200, 500, 1000, 10_000, 1_000_000)
_SETTLED = 1e-7
_MOST_PLACES = 6
"""Beyond these, a power that has settled may still differ from its limit."""


def settled_power(chain: Chain, starts: Matrix, limit: Vector) -> int | None:
    """Return a round power of T that takes each of these starts, as probabilities, to within 1e-7 of the limit."""
    # Each step shrinks the gap between columns by the probability that they all share (Doeblin's bound).
    if (1 - sum(map(min, chain.whole)) / chain.denominator) ** _POWERS[0] < _SETTLED:
        return _POWERS[0]
    import numpy

    T, columns = numpy.array(chain.T, dtype=float), numpy.array(starts, dtype=float).T
    target = numpy.array([[float(x)] for x in limit])
    return next((n for n in _POWERS if abs(numpy.linalg.matrix_power(T, n) @ columns - target).max() < _SETTLED), None)


def to_one_precision(entries: Vector) -> list[Item]:
    """Print a limit's entries to the same decimal places, which give the least of them four figures if they can."""
    if all(map(notation.is_short, entries)):
        return [notation.exact(x) for x in entries]
    places = min(max(3 - magnitude(min(x for x in entries if x)), 1), _MOST_PLACES)
    return [notation.decimal(decimal_text(x, -places)) for x in entries]


def high_power_working(facts: Facts) -> list[Block]:
    """Find the steady state again from a power of T that has really settled."""
    story, steady = facts.story, facts.steady()
    if not facts.chain.structure.settles:
        return [story.say("A high power of $T$ does not show this: the chain is periodic, so its powers never settle.")]
    n = settled_power(facts.chain, facts.chain.power(0), steady)
    if n is None:
        return [story.say("A high power of $T$ is no help here, because this chain settles too slowly.")]
    if story.by_rows:
        method = story.say("A power of $T$ so high that all its rows agree also gives the steady state.")
    else:
        method = story.say("A power of $T$ so high that all its columns agree also gives the steady state.")
    if n > _POWERS[0]:
        method = join(method, story.say("This chain settles slowly, so go beyond $T^{100}$."))
    power = story.grid([(entry,) * len(steady) for entry in to_one_precision(steady)])
    return [method, display(r"T^{n} \approx {power}", n=n, power=power)]


def settled_state(facts: Facts) -> Display:
    """Show Tⁿs₀ for an n at which it has settled or, if it settles too slowly for that, as n grows."""
    story, shares = facts.story, facts.limits()
    n = settled_power(facts.chain, (facts.shares(0),), shares)
    power = str(n) if n else "n"
    product = story.times(Indexed(matrix_of(facts), sup=power), story.vector(facts.start))
    sum_ = maths("s_{n} = {product}", n=power, product=product)
    entries = to_one_precision(scale(shares, facts.total))
    limits = maths("{sign} {limits}", sign="≈" if n else "→", limits=story.column(entries))
    if facts.size <= (2 if story.by_rows else 3):
        return display("{sum} {limits}", sum=sum_, limits=limits)
    return Display((sum_, limits))
