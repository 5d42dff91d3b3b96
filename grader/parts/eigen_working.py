"""The working that finds eigenvectors."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from chainmark.grader.maths import linear, spectrum
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.numbers import Vector
from chainmark.grader.parts.determinant_working import ON_THE_WAY_TO_EIGENVALUES
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import Eigenbasis, Fact, RankedEigenvector, SteadyVector
from chainmark.grader.parts.scheme import Criterion
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Bullets, Display, Maths, Paragraph
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import maths
from chainmark.grader.text.story import Story

SETTING_UP = Criterion("eigenvector_equation", "M", message("Setting up the eigenvector equation"))
EIGENVECTOR = Criterion("eigenvector", "A", message("An eigenvector, at any scale"))


def _side(row: Vector, story: Story) -> Maths:
    return notation.combination(zip(row, notation.unknowns(len(row)), strict=True), story.fractions)


def equation(row: Vector, story: Story) -> Maths:
    return maths("{side} = 0", side=_side(row, story))


def independent_rows(chain: Chain, value: Fraction) -> list[Vector]:
    """Return the rows of T − λI, without any that follows from those before it."""
    kept: list[Vector] = []
    for row in chain.shifted(value):
        if len(linear.reduced([*kept, row])) > len(kept):
            kept.append(row)
    return kept


def _value_of(place: int, vector: Vector) -> Maths:
    letter = notation.unknowns(len(vector))[place]
    return maths("{letter} = {value}", letter=letter, value=notation.exact(vector[place]))


def _elimination(first: Vector, second: Vector, place: int, story: Story) -> list[Block]:
    """Remove one unknown from two equations that both hold it."""
    sides = [maths("({side})", side=_side(row, story)) for row in (first, second)]
    a, b = linear.whole_multiple((second[place], -first[place]))
    left = tuple(a * x + b * y for x, y in zip(first, second, strict=True))
    combined = notation.combination(zip((a, b), sides, strict=True))
    return [
        story.say("Eliminate ${letter}$.", letter=notation.unknowns(len(first))[place]),
        Display((maths("{combined} = 0", combined=combined), equation(left, story))),
    ]


def _solving_for_three(rows: list[Vector], vector: Vector, free: int, story: Story) -> list[Block]:
    last, middle = (place for place in range(3) if place != free)
    holding = [row for row in rows if row[last]]
    blocks = _elimination(rows[0], rows[1], last, story) if len(holding) == 2 else []
    row = holding[0]
    known = [(row[place] * vector[place], None) for place in (middle, free)]
    substituted = notation.combination([(row[last], notation.unknowns(3)[last]), *known], story.fractions)
    taking = story.say(
        "Take ${chosen}$. Then ${second}$, and ${side} = 0$ gives ${third}$.",
        chosen=_value_of(free, vector),
        second=_value_of(middle, vector),
        side=substituted,
        third=_value_of(last, vector),
    )
    return [*blocks, taking]


def solving(rows: list[Vector], vector: Vector, story: Story) -> list[Block]:
    """Show how independent equations lead to an eigenvector."""
    free = max(place for place, x in enumerate(vector) if x)
    chosen = _value_of(free, vector)
    if len(vector) == 2:
        return [story.say("Take ${chosen}$. Then ${second}$.", chosen=chosen, second=_value_of(1 - free, vector))]
    if len(vector) == 3:
        return _solving_for_three(rows, vector, free, story)
    return [story.say("Take ${chosen}$, and solve for the other entries with a calculator.", chosen=chosen)]


def printed_modes(facts: Facts) -> list[tuple[Fraction, Vector]]:
    """Return each eigenvalue with its column of P, which belongs to T as the sheet prints it."""
    return [(value, spectrum.eigenvector(_printed(facts), value)) for value in facts.eigenvalues()]


def _printed(facts: Facts) -> Chain:
    return facts.chain.transposed if facts.story.by_rows else facts.chain


def _from_its_equations(chain: Chain, value: Fraction, vector: Vector, story: Story) -> Paragraph:
    equations = [Paragraph((equation(row, story),)) for row in independent_rows(chain, value)]
    return story.say(
        r"For $\lambda = {value}$: {equations}, so take $v = {vector}$.",
        value=story.number(value),
        equations=story.language.listed(equations),
        vector=story.vector(vector, notation.exact),
    )


def quoted_eigenvector(facts: Facts, rank: int, value: Fraction) -> Paragraph | None:
    """Take the eigenvector of a rank from an earlier part that found it or, for the first, found the steady state."""
    story = facts.story
    if part := facts.found.get(RankedEigenvector(rank)):
        english = message(r"For $\lambda = {value}$: from ({part}), $v = {vector}$.")
    elif rank == 0 and (part := facts.found.get(SteadyVector())):
        english = message(
            r"For $\lambda = {value}$: the steady state from ({part}) is an eigenvector, so take its"
            r" multiple $v = {vector}$."
        )
    else:
        return None
    vector = story.vector(spectrum.eigenvector(facts.chain, value), notation.exact)
    return story.say(english, value=story.number(value), part=part, vector=vector)


def _quoted_column(facts: Facts, rank: int, value: Fraction) -> Paragraph | None:
    """In the row convention, the eigenvectors that other parts find are not columns of P."""
    return None if facts.story.by_rows else quoted_eigenvector(facts, rank, value)


def found_with_p(facts: Facts) -> list[Fact[Any]]:
    """Return what any working that derives P and D writes down."""
    found: list[Fact[Any]] = [*ON_THE_WAY_TO_EIGENVALUES, Eigenbasis()]
    if not facts.story.by_rows:
        found += map(RankedEigenvector, range(facts.size))
    return found


def eigenvectors_briefly(facts: Facts, modes: Sequence[tuple[Fraction, Vector]]) -> list[Block]:
    """Derive the columns of P, or quote those that have been found."""
    story = replace(facts.story, by_rows=False)
    quotations = [_quoted_column(facts, rank, value) for rank, (value, _) in enumerate(modes)]
    pairs = zip(quotations, modes, strict=True)
    vectors = Bullets(
        tuple(quotation or _from_its_equations(_printed(facts), *mode, story) for quotation, mode in pairs)
    )
    if all(quotations):
        return [vectors]
    unknowns = story.column(notation.unknowns(facts.size))
    if facts.size == 2:
        opening = story.say(
            r"For each eigenvalue, solve $(T - \lambda I)v = 0$, where $v = {unknowns}$.", unknowns=unknowns
        )
    else:
        opening = story.say(
            r"For each eigenvalue, solve $(T - \lambda I)v = 0$ with a calculator, where $v = {unknowns}$.",
            unknowns=unknowns,
        )
    return [opening, vectors]
