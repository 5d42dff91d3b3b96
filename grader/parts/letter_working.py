"""The working for a chain that has letters in it."""

from chainmark.grader.maths import lettered
from chainmark.grader.maths.expression import Call, Expression, StateName, walk
from chainmark.grader.maths.lettered import LetteredEntries
from chainmark.grader.maths.numbers import scale, unit_vector
from chainmark.grader.maths.quotient import Quotient, constant, simplest
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.known import NOTHING, AlgebraFor, Known
from chainmark.grader.parts.letter_algebra import in_letters
from chainmark.grader.parts.readings import AT_A_TIME, Reading, is_count, reads_chain, resolved
from chainmark.grader.parts.steady_working import balance_equation, letters_for_states
from chainmark.grader.parts.stepping_working import raised
from chainmark.grader.parts.working import Masks, equation, quoted
from chainmark.grader.text import notation, printed_algebra
from chainmark.grader.text.document import Block, Display, Grid, Item, Maths, Paragraph
from chainmark.grader.text.markup import display, maths, paragraph


def written(quotient: Quotient, facts: Facts) -> Item:
    return printed_algebra.printed(simplest(quotient), facts.letters, facts.story.fractions)


def _factor(quotient: Quotient, facts: Facts) -> Item:
    return printed_algebra.as_a_factor(simplest(quotient), facts.letters, facts.story.fractions)


def _vector(entries: LetteredEntries, facts: Facts) -> Grid:
    return facts.story.column([written(entry, facts) for entry in entries])


def lettered_matrix(facts: Facts) -> Grid:
    return facts.story.grid([tuple(written(entry, facts) for entry in row) for row in facts.in_letters()])


def letter_masks(facts: Facts) -> Masks:
    """Return what the sheet prints for each entry that holds a letter."""
    if not facts.lettering:
        return {}
    cells = [((to, source), entry) for to, row in enumerate(facts.lettering.T) for source, entry in enumerate(row)]
    return {cell: written(entry, facts) for cell, entry in cells if entry.number is None}


def the_letters(facts: Facts) -> Paragraph:
    return facts.story.language.listed([paragraph("${letter}$", letter=letter) for letter in facts.letters])


def steady_call(state: int) -> Call:
    return Call("steady", (StateName(state),))


def steady_entries(steady: LetteredEntries) -> Known:
    taught = NOTHING
    for state, entry in enumerate(steady):
        taught |= AlgebraFor(steady_call(state)).being(entry)
    return taught


def _balance(state: int, facts: Facts) -> Maths:
    """Write that as much arrives at a state as leaves it."""
    row, unknowns = facts.in_letters()[state], notation.unknowns(facts.size)

    def term(entry: Quotient, place: int) -> Item:
        return unknowns[place] if entry.number == 1 else Maths((_factor(entry, facts), unknowns[place]))

    arriving = [term(entry, source) for source, entry in enumerate(row) if source != state and entry.top]
    leaving = constant(1) - row[state]
    return Maths((notation.joined(arriving or ["0"], "+"), "=", term(leaving, state) if leaving.top else "0"))


def balancing(facts: Facts) -> list[Block]:
    """Set up Ts = s, and collect the terms of all but one of its equations."""
    story = facts.story
    letters, states = letters_for_states(story)
    unknowns = story.column(notation.unknowns(facts.size))
    return [
        story.say(
            "Let {letters} be the entries for {states} of a vector with ${balance}$:",
            letters=letters,
            states=states,
            balance=balance_equation(story),
        ),
        display("{product} = {s}", product=story.times(lettered_matrix(facts), unknowns), s=unknowns),
        story.say("Collect the terms. One equation adds nothing to the rest, and is left out."),
        Display(tuple(_balance(state, facts) for state in range(facts.size - 1))),
    ]


def ratio_of_weights(facts: Facts) -> Maths:
    weights = [_factor(weight, facts) for weight in lettered.balancing_weights(facts.in_letters())]
    return Maths((notation.joined(notation.unknowns(facts.size), ":"), "=", notation.joined(weights, ":")))


def scaling(facts: Facts) -> Paragraph:
    total = lettered.total(lettered.balancing_weights(facts.in_letters()))
    return facts.story.say(
        "So ${ratio}$. To make the total 1, divide by ${total}$.",
        ratio=ratio_of_weights(facts),
        total=written(total, facts),
    )


def _steady(reading: Reading, facts: Facts) -> list[Block]:
    story, state = facts.story, reading.states[0]
    share = written(lettered.steady_state(facts.in_letters())[state], facts)
    line = story.say("The steady-state probability for {state}: ${value}$", state=story.states[state], value=share)
    return [*balancing(facts), scaling(facts), line]


def trace_working(facts: Facts) -> list[Block]:
    (a, _), (_, d) = facts.in_letters()
    return [
        facts.story.say("One eigenvalue is 1, and the two add up to the sum of the diagonal of $T$."),
        display(r"1 + \lambda = {a} + {d}", a=_factor(a, facts), d=_factor(d, facts)),
    ]


def _stepping(reading: Reading, facts: Facts) -> list[Block]:
    story = facts.story
    if reading.function == "move":
        start = unit_vector(facts.size, reading.states[0])
    else:
        start = scale(facts.shares(0), facts.population if is_count(reading, facts) else 1)
    product = story.times(raised(lettered_matrix(facts), reading.n), story.vector(start))
    value = maths("= {state}", state=_vector(lettered.after(facts.in_letters(), start, reading.n), facts))
    return [equation(product, value), story.say("Take the entry for {state}.", state=story.states[reading.states[-1]])]


def gathering_in_letters(expression: Expression, facts: Facts) -> list[Block]:
    """Find, in terms of the letters, each thing that an expression reads from the chain."""
    blocks: list[Block] = []
    for call in (term for term in walk(expression) if isinstance(term, Call) and reads_chain(term)):
        reading = resolved(call, facts)
        if reading.given:
            continue
        if part := facts.found.get(AlgebraFor(call)):
            found = quoted(facts, part, Maths((written(in_letters(call, facts), facts),)))
        elif reading.function == "eigenvalue":
            found = trace_working(facts)
        elif reading.function in (*AT_A_TIME, "move"):
            found = _stepping(reading, facts)
        else:
            found = _steady(reading, facts)
        blocks += [block for block in found if block not in blocks]
    return blocks or [display("T = {matrix}", matrix=lettered_matrix(facts))]
