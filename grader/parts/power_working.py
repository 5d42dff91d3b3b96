"""The working that multiplies out PDⁿP⁻¹s₀, or s₀PDⁿP⁻¹ in the row convention."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from chainmark.grader.maths import linear
from chainmark.grader.maths.numbers import Matrix, Vector, over_one_denominator, scale, transpose
from chainmark.grader.parts.determinant_working import eigenvalues_briefly, listed_roots
from chainmark.grader.parts.eigen_working import eigenvectors_briefly, printed_modes
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import Eigenbasis, EntryFormula
from chainmark.grader.parts.scheme import Criterion, Earns, Working
from chainmark.grader.parts.working import quoted
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Display, Grid, Indexed, Item, Maths
from chainmark.grader.text.language import message
from chainmark.grader.text.markup import display, maths
from chainmark.grader.text.story import Story

FINDING_MODES = Criterion("finding_modes", "M", message("Finding the eigenvalues and eigenvectors"))
INVERSE = Criterion("inverse_of_p", "A", message("$P^{-1}$, or the start in terms of the eigenvectors"))
PRODUCT = Criterion("diagonal_product", "M", message("Using $PD^nP^{-1}$ with the start, or an equivalent method"))
RIGHT_PRODUCT = Criterion("right_product", "A", message("The right product, with the right power and start"))
MULTIPLYING_OUT = Criterion("multiplying_out", "M", message("Multiplying out"))

_POWER = maths("PD^nP^{-1}")


def _grid(matrix: Matrix) -> Grid:
    return Grid(tuple(tuple(map(notation.exact, row)) for row in matrix))


def _diagonal(entries: Sequence[Item]) -> Grid:
    places = range(len(entries))
    return Grid(tuple(tuple(entries[i] if i == j else "0" for j in places) for i in places))


def _over_one_denominator(matrix: Matrix) -> Item:
    """Print a matrix as whole numbers, after any fraction that they share."""
    denominator = over_one_denominator(x for row in matrix for x in row)[1]
    whole = _grid(tuple(scale(row, denominator) for row in matrix))
    return notation.combination([(Fraction(1, denominator), whole)], fractions=True)


def _power(value: Fraction, story: Story) -> Item:
    return Indexed(notation.bracketed(value, story.fractions), sup="n")


def _terms(weights: Vector, values: Vector, story: Story) -> list[tuple[Fraction, Item | None]]:
    """Pair each weight with the nth power of its eigenvalue."""
    return [
        (weight, None if value == 1 else _power(value, story)) for weight, value in zip(weights, values, strict=True)
    ]


def _in_fractions(numbers: Iterable[Fraction], story: Story) -> bool:
    return story.fractions or not all(map(notation.is_short, numbers))


def _inverting(P: Matrix, inverse: Item, story: Story) -> list[Block]:
    if len(P) > 2:
        return [story.say("Invert $P$ with a calculator."), display("P^{-1} = {inverse}", inverse=inverse)]
    (a, b), (c, d) = P
    by_formula = maths(
        r"\frac{1}{determinant}{swapped}", determinant=notation.exact(a * d - b * c), swapped=_grid(((d, -b), (-c, a)))
    )
    inverting = story.say("Invert $P$.")
    if a * d - b * c > 1:
        return [inverting, display("P^{-1} = {inverse}", inverse=by_formula)]
    return [inverting, display("P^{-1} = {by_formula} = {inverse}", by_formula=by_formula, inverse=inverse)]


def _substituted(facts: Facts, P: Item, inverse: Item) -> Working:
    story = facts.story
    powers = _diagonal(["1" if value == 1 else _power(value, story) for value in facts.eigenvalues()])
    rule = story.times(_POWER, Indexed("s", "0"))
    numbers = story.times(Maths((P, powers, "×", inverse)), story.vector(facts.start))
    return [
        story.say("Since $T = PDP^{-1}$, it follows that $T^n = PD^nP^{-1}$."),
        display("s_n = {stepped} = {rule}", stepped=story.times(maths("T^n"), Indexed("s", "0")), rule=rule),
        Earns(PRODUCT, rule),
        display("= {numbers}", numbers=numbers),
        Earns(RIGHT_PRODUCT, story.times(_POWER, story.vector(facts.start))),
    ]


def entry_formulas(facts: Facts) -> list[Maths]:
    """Print each entry of sₙ in terms of n."""
    story, values = facts.story, facts.eigenvalues()
    rows = transpose(scale(vector, weight) for (_, vector), weight in facts.weighted_modes())
    fractions = _in_fractions((x for row in rows for x in row), story)
    return [notation.combination(_terms(row, values, story), fractions) for row in rows]


def _being_formulas(entries: Sequence[Maths], story: Story) -> Maths:
    if story.by_rows:  # side by side, sums would run together without their brackets
        entries = [maths("[{entry}]", entry=entry) for entry in entries]
    return maths("= {entries}", entries=story.column(entries))


def _multiplied_out(facts: Facts, P: Matrix, inverse: Matrix, entries: Sequence[Maths]) -> list[Block]:
    """Multiply from the start outwards. The matrix next to it gives the weights, and the furthest one the entries."""
    story = facts.story
    weights = tuple(linear.dot(row, facts.start) for row in (transpose(P) if story.by_rows else inverse))
    terms = _terms(weights, facts.eigenvalues(), story)
    raised = story.column(notation.combination([term], _in_fractions(weights, story)) for term in terms)
    product = Maths((raised, "×", _over_one_denominator(inverse))) if story.by_rows else Maths((_grid(P), raised))
    return [
        story.say("Multiply out, beginning with $s_0$."),
        Display((maths("s_n = {product}", product=product), _being_formulas(entries, story))),
    ]


def _diagonalised(facts: Facts, modes: Sequence[tuple[Fraction, Vector]], P: Matrix, method: Earns) -> Working:
    """Derive P and D, or quote them."""
    story = facts.story
    D = _diagonal([story.number(value) for value, _ in modes])
    both = maths(r"P = {first} \quad D = {second}", first=_grid(P), second=D)
    if part := facts.found.get(Eigenbasis()):
        return [*quoted(facts, part, both), method]
    return [
        *eigenvalues_briefly(facts),
        *eigenvectors_briefly(facts, modes),
        method,
        story.say("These are the columns of $P$. The eigenvalues go down the diagonal of $D$ in the same order."),
        Display((both,)),
    ]


def formula_working(facts: Facts, of: int) -> Working:
    story, modes, entries = facts.story, printed_modes(facts), entry_formulas(facts)
    P = transpose(vector for _, vector in modes)
    inverse = linear.inverse(P)
    printed_inverse = _over_one_denominator(inverse)
    working: Working = [
        *_diagonalised(facts, modes, P, Earns(FINDING_MODES, listed_roots(facts.eigenvalues(), story))),
        *_inverting(P, printed_inverse, story),
        Earns(INVERSE, maths("P^{-1} = {inverse}", inverse=printed_inverse) if facts.size <= 3 else maths("P^{-1}")),
        *_substituted(facts, _grid(P), printed_inverse),
        *_multiplied_out(facts, P, inverse, entries),
        Earns(MULTIPLYING_OUT, entries[of]),
    ]
    if part := facts.found.get(EntryFormula(of)):
        rule = maths("s_n = {rule}", rule=story.times(_POWER, Indexed("s", "0")))
        points = [each for each in working if isinstance(each, Earns)]
        working = [*quoted(facts, part, rule, _being_formulas(entries, story)), *points]
    closing: list[Block] = [story.say("Take the entry for {state}.", state=story.states[of])]
    if 0 in facts.eigenvalues():
        closing.append(story.say(r"For $n \ge 1$, $0^n = 0$."))
    return [*working, *closing]
