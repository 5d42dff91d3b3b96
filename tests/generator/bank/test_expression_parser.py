"""The parser of authors' expressions: what it reads, what it says of mistakes, and its limits."""

import ast
import re
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import bank

from chainmark import ChainmarkError
from chainmark.generator.bank.expression_parser import (
    FUNCTIONS,
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_TERMS,
    STYLES,
    read_expression,
)
from chainmark.generator.bank.model import Listed
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.chain import Chain
from chainmark.grader.maths.expression import MOST_STEPS, Name
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.readings import value_of

NUMBERS = {"p": Fraction(1, 4), "n": Fraction(2)}
STATES = ("In", "Out, for now (ill)")
SCOPE = Scope(STATES, {name: Name(name) for name in NUMBERS}, ("town",), (Listed(("p", "n"), ((*NUMBERS.values(),),)),))
T = ((Fraction("0.6"), Fraction("0.8")), (Fraction("0.4"), Fraction("0.2")))
STORY = bank("states: [In, Out], parts: [matrix]").questions[0].stories[0]
FACTS = Facts(Chain(T), (Fraction(300), Fraction(0)), STORY, 300, True, NUMBERS)


def value(text):
    return value_of(read_expression(Node("mine.yaml:7", text), SCOPE), FACTS)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 - p", "3/4"),
        ("2p(1 − p)", "3/8"),
        ("=3 × 4 ÷ 6", "2"),
        ("-2^2", "-4"),
        ("2^-n", "1/4"),
        ("2 ** 3 ^ 2", "512"),
        ("0,5 + 25% + .25", "1"),
        ("{n} * [1 + p]", "5/2"),
        ("round(2.5) + round(1/3, 2) + floor(-0.5) + ceil(0.1)", "3.33"),
        ("max(1,5) - min(3; 2, 7) + abs(-1)", "4"),
        ("move(In, Out, for now (ill))", "0.4"),
        ("Move('in', IN, n)", "0.68"),
        ("state(n, In)", "204"),
        ("share(n - 1, In)", "0.6"),
        ("count(0, In) / population", "1"),
        ("steady(In)", "2/3"),
        ("limit(In)", "200"),
        ("eigenvalue(2)", "-0.2"),
    ],
)
def test_values_worked_by_hand(text, expected):
    assert value(text) == Fraction(expected)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("stedy(In)", 'did you mean "steady"'),
        ("steady(Inn)", 'did you mean "In"'),
        ("state(In, 3)", r"a number is needed .* state\(3, In\)"),
        ("state(3)", r"write, say, state\(3, In\)"),
        ("steady(2)", "a state is needed"),
        ("state(2.5, In)", "whole number"),
        ("state(steady(In), In)", "does not depend on the chain"),
        ("2 * In", "is a state, not a number"),
        ("2 * town", "is a word, not a number"),
        ("fee * 2", 'give it a value under "let"'),
        ("3 x 4", r"write \* to multiply"),
        ("steady", "needs brackets"),
        ("(1 + p", r'add "\)"'),
        ("1 + p)", "closes nothing"),
        ("1 +", "missing at the end"),
        ("1/2p", "add brackets"),
        ("1,200 * p", "thousands or decimals"),
        ("2 * 3..5", 'name it under "let"'),
        ("2 * percent(p)", "says how a number is printed"),
        ("$5 * p", "holds no currency"),
        ("__import__('os')", "is not a function"),
        ("p.real", "not understood"),
    ],
)
def test_a_mistake_gets_its_line_and_a_remedy(text, remedy):
    with pytest.raises(ChainmarkError, match=rf"^mine\.yaml:7: .*{remedy}"):
        value(text)


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        ("(" * MAX_DEPTH + "1" + ")" * MAX_DEPTH, "(" * (MAX_DEPTH + 1) + "1" + ")" * (MAX_DEPTH + 1)),
        ("-" * MAX_DEPTH + "1", "-" * (MAX_DEPTH + 1) + "1"),
        ("+".join("1" * (MAX_TERMS // 2)), "+".join("1" * (MAX_TERMS // 2 + 1))),
        ("+".join(["0.0000001"] * (MAX_LENGTH // 10)), "+".join(["0.0000001"] * (MAX_LENGTH // 10 + 1))),
        (f"state({MOST_STEPS}, In)", f"state({MOST_STEPS + 1}, In)"),
        ("9" * 15, "9" * 16),
    ],
)
def test_each_limit_of_the_parser(within, beyond):
    assert value(within) > 0
    with pytest.raises(ChainmarkError):
        value(beyond)


@pytest.mark.parametrize(
    "text", ["9^9^9", "2^7000", "(2^5000)*(2^5000)*(2^5000)", "+".join(["3^5000"] * 6), "2^p", "1/0"]
)
def test_a_value_that_is_too_long_or_not_exact_is_refused(text):
    assert value("2^5000") == 2**5000
    with pytest.raises(Unanswerable):
        value(text)


def test_names_that_double_at_each_step_are_refused():
    doubling = ", ".join(f"a{n + 1}: a{n} * a{n}" for n in range(30))
    with pytest.raises(ChainmarkError, match="terms, once names are written out"):
        bank(f"states: [A, B], let: {{a0: 2..3, {doubling}}}, parts: [matrix]")


PIECES = [*"()[]{},;+-*/^%.'= ", "**", "0", "1", "9", "0.5", "500", "p", "n", "town", "population", "é", "²", *STATES]
PIECES += [f"{name}(" for name in (*FUNCTIONS, *STYLES)]


@given(st.one_of(st.text(max_size=30), st.lists(st.sampled_from(PIECES), max_size=25).map("".join)))
def test_any_text_has_a_value_or_a_clear_error(text):
    try:
        with suppress(Unanswerable):
            assert isinstance(value(text), Fraction)
    except ChainmarkError as error:
        assert str(error).startswith("mine.yaml:7: ")


def _joined(inner):
    pairs = st.tuples(inner, st.sampled_from([" + ", " - ", " * ", " / "]), inner).map("".join)
    return st.one_of(pairs, inner.map("({})".format), inner.map("-{}".format), inner.map("({})**2".format))


@given(st.recursive(st.sampled_from(["1", "7", "0.35", "12", "p", "n"]), _joined, max_leaves=8))
def test_arithmetic_agrees_with_pythons(text):
    exact = ast.parse(re.sub(r"[\d.]+", r"Fraction('\g<0>')", text), mode="eval")
    try:
        expected = eval(compile(exact, "oracle", "eval"), {"Fraction": Fraction, **NUMBERS})
    except ZeroDivisionError:
        with pytest.raises(Unanswerable):
            value(text)
    else:
        assert value(text) == expected
