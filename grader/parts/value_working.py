"""The working for an author's expression: finding what it reads from the chain, and then the sum itself."""

from fractions import Fraction

from msgspec import Struct

from chainmark.grader.maths.expression import Call, Expression, walk
from chainmark.grader.maths.numbers import magnitude
from chainmark.grader.parts.determinant_working import eigenvalues_briefly
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import ValueOf
from chainmark.grader.parts.readings import (
    AT_A_TIME,
    Reading,
    is_count,
    read,
    reads_chain,
    resolved,
    takes_work,
    value_of,
)
from chainmark.grader.parts.renaming import for_second
from chainmark.grader.parts.scheme import Criterion
from chainmark.grader.parts.second_working import up_to_the_change
from chainmark.grader.parts.settling_working import settled_state
from chainmark.grader.parts.steady_working import quoted_steady_state, solved_steady_state, steady_equation_working
from chainmark.grader.parts.stepping_working import raising_working, state_briefly
from chainmark.grader.parts.working import being, equation
from chainmark.grader.text import notation
from chainmark.grader.text.document import Block, Bullets, Display, Indexed, Item, Maths, Paragraph, Ratio, Words
from chainmark.grader.text.language import message

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_FIGURES_TO_SPARE = 6

VALUES_NEEDED = Criterion("values_needed", "M", message("Finding the values that are needed from the chain"))


def _quotable(term: Expression, facts: Facts) -> bool:
    return isinstance(term, Call) and not reads_chain(term) and ValueOf(term) in facts.found


def _leaves(expression: Expression, facts: Facts) -> list[Call]:
    """Return the calls whose values go into the sum: readings, and what an earlier part has found."""
    if not isinstance(expression, Call):
        return []
    if reads_chain(expression) or _quotable(expression, facts):
        return [expression]
    return [leaf for argument in expression.arguments for leaf in _leaves(argument, facts)]


def _steady_state(facts: Facts) -> list[Block]:
    return quoted_steady_state(facts) or [*steady_equation_working(facts), solved_steady_state(facts)[0]]


def _finding(reading: Reading, facts: Facts) -> list[Block]:
    if reading.function in AT_A_TIME:
        return state_briefly(facts, reading.n)
    match reading.function:
        case "move":
            return raising_working(facts, reading.n)
        case "eigenvalue":
            return eigenvalues_briefly(facts)
        case "limit" if len(facts.chain.steady_states) > 1:
            return [settled_state(facts)]
    return _steady_state(facts)


def _finding_on_either(reading: Reading, facts: Facts) -> list[Block]:
    if not reading.second:
        return _finding(reading, facts)
    before = up_to_the_change(facts) if reading.function in (*AT_A_TIME, "limit") else []
    if reading.function in AT_A_TIME and not reading.n:
        return before
    return [*before, *map(for_second, _finding(reading, facts.on_second()))]


def _shown(x: Fraction, facts: Facts) -> Item:
    if facts.story.fractions and 0 < x < 1 and x.denominator < 1000:
        return notation.fraction(x)
    return notation.closely(x, _FIGURES_TO_SPARE)


def _meaning(reading: Reading, facts: Facts) -> Paragraph:
    """Say what one of the numbers in the sum is."""
    story, value = reading.home(facts).story, _shown(read(reading, facts), facts)
    names = [story.states[state] for state in reading.states]
    match reading.function:
        case "population":
            return story.say("The number of {plural} in all: ${value}$", plural=story.plural, value=value)
        case "eigenvalue":
            return story.say("The eigenvalue: ${value}$", value=value)
        case "move":
            slots = {"source": names[0], "target": names[1], "steps": story.steps(reading.n), "value": value}
            return story.say("The probability of {source} → {target} in {steps}: ${value}$", **slots)
        case "steady":
            return story.say("The steady-state probability for {state}: ${value}$", state=names[0], value=value)
        case "limit":
            return story.say("The long-run value for {state}: ${value}$", state=names[0], value=value)
    slots = {"state": names[0], "when": story.at(reading.n), "value": value}
    if is_count(reading, facts):
        return story.say("The number for {state} {when}: ${value}$", **slots)
    return story.say("The probability for {state} {when}: ${value}$", **slots)


def _quotation(term: Call, facts: Facts) -> Paragraph:
    value = _shown(value_of(term, facts), facts)
    return facts.story.say("The result of ({part}): ${value}$", part=facts.found[ValueOf(term)], value=value)


def gathering(expression: Expression, facts: Facts) -> list[Block]:
    """Find each number that the expression reads, and list them."""
    blocks: list[Block] = []
    lines = []
    for leaf in _leaves(expression, facts):
        if not reads_chain(leaf):
            lines.append(_quotation(leaf, facts))
            continue
        reading = resolved(leaf, facts)
        line = _meaning(reading, facts)
        lines.append(facts.story.say("{meaning} (with $U$)", meaning=line) if reading.second else line)
        if not reading.given:
            blocks += [block for block in _finding_on_either(reading, facts) if block not in blocks]
    if not lines:
        return [facts.story.say("Use the numbers in the question.")]
    return [*blocks, facts.story.say("These values are needed:"), Bullets(tuple(dict.fromkeys(lines)))]


def first_value(expression: Expression, facts: Facts) -> Item:
    """Return the first number that takes work to find, or else the first that is read."""
    leaves = _leaves(expression, facts)
    worked = [leaf for leaf in leaves if any(map(takes_work, walk(leaf)))]
    first = next(iter(worked or leaves), expression)
    return _shown(value_of(first, facts), facts)


class _Printed(Struct, frozen=True):
    items: tuple[Item, ...]
    binding: int

    def within(self, binding: int) -> tuple[Item, ...]:
        return self.items if self.binding >= binding else ("(", *self.items, ")")


def _function(call: Call, arguments: list[_Printed], facts: Facts) -> _Printed:
    if call.function == "abs":
        return _Printed(("|", *arguments[0].items, "|"), _ATOM)
    if call.function in ("min", "max"):
        listed = notation.joined([Maths(each.items) for each in arguments], ";")
        return _Printed((Words(call.function), "(", listed, ")"), _ATOM)
    return _number(value_of(call, facts), facts)


def _number(x: Fraction, facts: Facts) -> _Printed:
    item = _shown(x, facts)
    if x < 0:
        return _Printed((item,), _SUM)
    return _Printed((item,), _ATOM if isinstance(item, str) else _PRODUCT)


def _printed(expression: Expression, facts: Facts) -> _Printed:
    if not isinstance(expression, Call) or reads_chain(expression) or _quotable(expression, facts):
        return _number(value_of(expression, facts), facts)
    arguments = [_printed(each, facts) for each in expression.arguments]
    left, right = arguments[0], arguments[-1]
    match expression.function:
        case "+" | "-":
            sign = "+" if expression.function == "+" else "−"
            return _Printed((*left.items, sign, *right.within(_PRODUCT)), _SUM)
        case "negative":
            return _Printed(("−", *left.within(_PRODUCT)), _SUM)
        case "*":
            return _Printed((*left.within(_PRODUCT), "×", *right.within(_PRODUCT)), _PRODUCT)
        case "/":
            return _Printed((Ratio(Maths(left.items), Maths(right.items)),), _PRODUCT)
        case "^":
            return _Printed((Indexed(Maths(left.within(_ATOM)), sup=Maths(right.items)),), _POWER)
    return _function(expression, arguments, facts)


def _unrounded(expression: Expression) -> Expression:
    if isinstance(expression, Call) and expression.function in ("round", "floor", "ceil"):
        return expression.arguments[0]
    return expression


def with_values(expression: Expression, facts: Facts) -> Maths:
    """Print an expression with the numbers in. Its last rounding, if any, is left to the answer."""
    return Maths(_printed(_unrounded(expression), facts).items)


def _being(x: Fraction) -> Maths:
    """A large amount may be money, so it keeps more places than its pence need."""
    if abs(x) < 100:
        return being(x)
    return Maths((notation.equals((x,)), notation.closely(x, magnitude(x) + 4)))


def worked_out(expression: Expression, facts: Facts) -> list[Display]:
    """Show the sum with its value, in pieces that can each begin a line. One number alone needs no sum."""
    items, whole = with_values(expression, facts).items, _unrounded(expression)
    if not isinstance(whole, Call) or reads_chain(whole) or _quotable(whole, facts):
        return []
    pieces: list[list[Item]] = [[]]
    depth = 0
    for item in items:
        depth += (item == "(") - (item == ")")
        if item in ("+", "−") and not depth and pieces[-1]:
            pieces.append([])
        pieces[-1].append(item)
    return [equation(*(Maths(tuple(piece)) for piece in pieces), _being(value_of(whole, facts)))]


def compared(comparison: Call, facts: Facts) -> Display:
    """Show the values of the two sides of a comparison that holds."""
    left, right = (_shown(value_of(side, facts), facts) for side in comparison.arguments)
    return Display((Maths((left, comparison.function, right)),))
