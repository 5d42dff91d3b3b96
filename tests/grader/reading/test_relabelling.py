"""A right answer stays right whatever order it states for the states, and whatever letters it uses."""

from functools import cache
from string import ascii_letters

from hypothesis import given
from hypothesis import strategies as st
from support import bank

from chainmark.api.setting import deal
from chainmark.grader.marking.rules import mark_question

# Worked by hand: each vector v of P has Tv = λv, and the first is the steady state.
T = [["0.5", "0.2", "0.1"], ["0.3", "0.7", "0.2"], ["0.2", "0.1", "0.7"]]
STEADY = ["7/29", "13/29", "9/29"]
TRIANGULAR = [["0.5", "0", "0"], ["0.2", "0.8", "0"], ["0.3", "0.2", "1"]]
P = [["0", "0", "3"], ["0", "1", "-2"], ["1", "-1", "-1"]]
D = "[1 0 0; 0 0.8 0; 0 0 0.5]"

NAMES = st.sampled_from(
    [("Sun", "Rain", "Fog"), ("A", "B", "C"), ("R", "T", "E"), ("On", "Off", "On hold"), ("S1", "S2", "S3")]
)
ORDERS = st.permutations(range(3))
HEADINGS = st.sampled_from(
    ["({names}): {body}", "{names}\n{body}", "{body} ({names})", "{body} {names}", "{body} in the order {names}"]
)
ENTRIES = st.sampled_from(
    ["{name}: {x}", "{name} = {x}", "{name} {x}", "{x} {name}", "P({name}) = {x}", "{x} ({name})"]
)
SYMBOLS = st.builds(
    str.__add__, st.sampled_from(ascii_letters + "ertxπλ" * 4), st.sampled_from(["", "", "1", "_2", "₃"])
)
UNKNOWNS = st.lists(SYMBOLS, min_size=3, max_size=3, unique_by=lambda s: s.lower().replace("_", ""))


def joined(rows):
    return "; ".join(" ".join(row) for row in rows)


@cache
def question(states, matrix, part):
    return deal(bank(f"states: {list(states)}, matrix: '{matrix}', start: '{states[0]}', parts: [{part}]"), seed=1)


def outcome(states, matrix, part, typed):
    record = question(states, joined(matrix), part).questions[0]
    variant = record.variants[0]
    return mark_question(record.facts(variant), [(variant.parts[0], record.policies[0], typed)])[0].outcome


def headed(heading, states, order, body):
    return heading.format(names=", ".join(states[i] for i in order), body=body)


VECTORS = st.sampled_from(
    [
        (T, "steady_state", STEADY),
        (T, "eigenvector", ["-7", "-13", "-9"]),
        (TRIANGULAR, "{ask: eigenvector, which: 3}", ["3", "-2", "-1"]),
    ]
)


@given(NAMES, ORDERS, VECTORS, HEADINGS, ENTRIES, st.sampled_from([", ", "; ", "\n", " and "]))
def test_a_vector_in_any_stated_order(states, order, asked, heading, entry, separator):
    matrix, part, vector = asked
    body = "(" + ", ".join(vector[i] for i in order) + ")"
    labelled = separator.join(entry.format(name=states[i], x=vector[i]) for i in order)
    for typed in (headed(heading, states, order, body), labelled):
        assert outcome(states, matrix, part, typed) == "correct", typed


@given(NAMES, ORDERS, VECTORS, HEADINGS)
def test_a_vector_that_its_labels_make_wrong_is_not_correct(states, order, asked, heading):
    matrix, part, vector = asked
    typed = headed(heading, states, order, " ".join(vector))
    assert (outcome(states, matrix, part, typed) == "correct") == (order == [0, 1, 2])


@given(NAMES, ORDERS, ORDERS, HEADINGS)
def test_a_matrix_in_any_stated_order(states, down, across, heading):
    body = joined([T[i][j] for j in down] for i in down)
    rows = [" ".join([states[i], *(T[i][j] for j in across)]) for i in down]
    table = "\n".join(["\t".join(states[j] for j in across), *rows])
    for typed in (headed(heading, states, down, f"[{body}]"), table):
        assert outcome(states, T, "matrix", typed) == "correct", typed


@given(NAMES, ORDERS, HEADINGS)
def test_p_and_d_in_any_stated_order(states, order, heading):
    typed = headed(heading, states, order, f"P = [{joined(P[i] for i in order)}], D = {D}")
    assert outcome(states, TRIANGULAR, "diagonalise", typed) == "correct", typed


@given(NAMES, UNKNOWNS)
def test_any_letters_may_name_the_unknowns(states, letters):
    balance = [" + ".join(map(str.__add__, row, letters)) + f" = {own}" for row, own in zip(T, letters, strict=True)]
    equations = "; ".join([*balance, " + ".join(letters) + " = 1"])
    solution = ", ".join(f"{letter} = {x}" for letter, x in zip(letters, STEADY, strict=True))
    labels = {state[0].lower() for state in states} | set("123xyz")
    if not any(letter[-1].lower().replace("₃", "3") in labels for letter in letters):
        assert outcome(states, T, "equations", equations) == "correct", equations
        assert outcome(states, T, "steady_state", solution) == "correct", solution
    assert outcome(states, T, "equations", equations) != "incorrect", equations
    if not {letter.upper() for letter in letters} <= set(states):  # a state's own name cannot be given to another
        assert outcome(states, T, "steady_state", solution) != "incorrect", solution


@given(
    NAMES, SYMBOLS, st.sampled_from(["0.4(0.8)^{n}", "0.32*0.8^({n}-1)", "p({n}) = 0.2(2)(0.8)^{n}", "0.4 x 0.8^{n}"])
)
def test_any_letter_may_stand_for_n(states, letter, term):
    typed = f"{term} - 0.4(0.5)^{{n}}".format(n=letter)
    matrix = [["0.5", "0", "0"], ["0.12", "0.8", "0"], ["0.38", "0.2", "1"]]
    assert outcome(states, matrix, f"{{ask: formula, of: '{states[1]}'}}", typed) == "correct", typed
