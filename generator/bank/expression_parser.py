"""A bounded parser for authors' expressions. It builds a tree of known functions, and nothing is ever run as code."""

import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.bank.scope import IDENTIFIER, Scope
from chainmark.generator.bank.tree import Node
from chainmark.grader.errors import ChainmarkError, Unanswerable, nearest
from chainmark.grader.maths.expression import (
    MOST_STEPS,
    Call,
    Expression,
    Number,
    StateName,
    walk,
    with_numbers,
)
from chainmark.grader.parts.readings import reads_chain

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_TERMS = 200
_MOST_DIGITS = 15


class Signature(Struct, frozen=True):
    takes: str
    """A letter for each argument: s for a state, n for a whole number, and x for any number."""
    example: str
    optional: int = 0
    """How many may be left off the end."""


FUNCTIONS = {
    "move": Signature("ssn", "move({A}, {B}), or move({A}, {B}, 3) for 3 steps", optional=1),
    "state": Signature("ns", "state(3, {A})"),
    "share": Signature("ns", "share(3, {A})"),
    "count": Signature("ns", "count(3, {A})"),
    "steady": Signature("s", "steady({A})"),
    "limit": Signature("s", "limit({A})"),
    "eigenvalue": Signature("n", "eigenvalue(2)"),
    "second": Signature("x", "second(steady({A}))"),
    "round": Signature("xx", "round(x), or round(x, 2) for 2 decimal places", optional=1),
    "floor": Signature("x", "floor(x)"),
    "ceil": Signature("x", "ceil(x)"),
    "abs": Signature("x", "abs(x)"),
    "min": Signature("x" * 12, "min(x, y)", optional=10),
    "max": Signature("x" * 12, "max(x, y)", optional=10),
}
STYLES = {
    "percent": Signature("xx", "percent(x), or percent(x, 1) for 1 decimal place", optional=1),
    "fraction": Signature("x", "fraction(x)"),
    "money": Signature("x", "money(x)"),
    "sf": Signature("xx", "sf(x, 3)", optional=1),
    "dp": Signature("xx", "dp(x, 2)"),
}
"""These say how a number is printed, so each goes round the whole of what is in a pair of braces."""

_OPERATORS = {
    "+": r"\+", "-": "[-−–]", "*": r"\*(?!\*)|[×·⋅]", "/": "[/÷]", "^": r"\^|\*\*",
    "≤": "<=|≤", "≥": ">=|≥", "<": "<", ">": ">", "=": "==?",
}  # fmt: skip
_CURRENCIES = ("$", "£", "€", "¥")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def _on_second(expression: Expression) -> Expression:
    if not isinstance(expression, Call):
        return expression
    if reads_chain(expression):
        return replace(expression, second=expression.function != "population")
    return replace(expression, arguments=tuple(map(_on_second, expression.arguments)))


class _Parser:
    def __init__(self, node: Node, scope: Scope, styles: Container[str]) -> None:
        self.node, self.scope, self.styles = node, scope, styles
        self.text = self.rest = node.text()
        self.depth = 0
        self.commas_separate = False

    def fail(self, problem: str) -> ChainmarkError:
        shown = self.text if len(self.text) <= 70 else f"{self.text[:67]}..."
        return self.node.error(f'in "{shown}", {problem}')

    def take(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        if not found:
            return ""
        self.rest = self.rest[found.end() :].lstrip()
        return found[0]

    def operator(self, *wanted: str) -> str:
        return next((each for each in wanted if self.take(_OPERATORS[each])), "")

    @contextmanager
    def nested(self, *, commas_separate: bool) -> Iterator[None]:
        outside, self.commas_separate = self.commas_separate, commas_separate
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.fail(f"brackets and powers are nested more than {MAX_DEPTH} deep; write it more simply")
        yield
        self.depth -= 1
        self.commas_separate = outside

    def finish(self) -> None:
        if self.rest[:1] in _CLOSERS.values():
            raise self.fail(f'"{self.rest[0]}" closes nothing; check the brackets')
        if self.rest:
            raise self.fail(f'"{self.rest[:20]}" is not understood; join numbers and names with + - * / or ^')

    def sum(self) -> Expression:
        total = self.product()
        while operator := self.operator("+", "-"):
            total = Call(operator, (total, self.product()))
        return total

    def product(self) -> Expression:
        product, last = self.factor(), ""
        while True:
            operator = self.operator("*", "/")
            if not operator and not re.match(rf"[(\[{{]|{IDENTIFIER}", self.rest):
                return product
            if not operator and last == "/":
                raise self.fail("it is not clear where a denominator ends; add brackets, or a *")
            product, last = Call(operator or "*", (product, self.factor())), operator

    def factor(self) -> Expression:
        if self.operator("-"):
            with self.nested(commas_separate=self.commas_separate):
                return Call("negative", (self.factor(),))
        base = self.atom()
        if not self.operator("^"):
            return base
        with self.nested(commas_separate=self.commas_separate):
            return Call("^", (base, self.factor()))

    def atom(self) -> Expression:
        if opener := self.take(r"[(\[{]"):
            with self.nested(commas_separate=False):
                inside = self.sum()
            if not self.take(re.escape(_CLOSERS[opener])):
                raise self.fail(f'a "{opener}" is not closed; add "{_CLOSERS[opener]}"')
            return inside
        if re.match(r"\.?[0-9]", self.rest):
            return self.number()
        if name := self.take(IDENTIFIER):
            return self.named(name)
        if self.rest[:1] in _CURRENCIES:
            raise self.fail(f"an expression holds no currency; take out the {self.rest[0]}")
        place = f'before "{self.rest[:20]}"' if self.rest else "at the end"
        raise self.fail(f"a number or a name is missing {place}; add one")

    def number(self) -> Number:
        if not self.commas_separate and re.match(r"[1-9][0-9]{0,2},[0-9]{3}(?![0-9])", self.rest):
            raise self.fail("a comma could mark thousands or decimals; leave it out, or use a point")
        mark = r"\." if self.commas_separate else "[.,]"
        digits = self.take(rf"[0-9]*{mark}[0-9]+|[0-9]+")
        if self.rest.startswith(".."):
            raise self.fail('a range cannot stand inside an expression; name it under "let", and use the name')
        if len(digits) > _MOST_DIGITS:
            raise self.fail(f"a number has more than {_MOST_DIGITS} digits; shorten it")
        value = Fraction(digits.replace(",", "."))
        return Number(value / 100 if self.take("%") else value)

    def named(self, name: str) -> Expression:
        function, scope = name.lower(), self.scope
        if self.rest.startswith("(") and (function in FUNCTIONS or function in STYLES):
            return self.call(function)
        if name in scope.numbers:
            return scope.numbers[name]
        if function == "population":
            self.take(r"\( ?\)")
            return Call(function, ())
        raise self.fail(self.why_unknown(name))

    def why_unknown(self, name: str) -> str:
        scope = self.scope
        if name in scope.words:
            return f'"{name}" is a word, not a number; put it alone in braces, as in {{{name}}}'
        if name.lower() in FUNCTIONS:
            return f'"{name}" needs brackets; write, say, {self.example(FUNCTIONS[name.lower()])}'
        if self.rest.startswith("("):
            return f'"{name}" is not a function; {nearest(name, [*FUNCTIONS, *STYLES])}'
        if scope.is_state(name):
            return f'"{name}" is a state, not a number; write, say, state(0, {name}) or steady({name})'
        if name == "x":
            return '"x" stands for nothing; write * to multiply, or give it a value under "let"'
        hint = f"{nearest(name, scope.numbers)} Otherwise " if scope.numbers else ""
        return f'"{name}" stands for nothing; {hint}give it a value under "let", above where it is used'

    def example(self, signature: Signature) -> str:
        return signature.example.format(A=self.scope.states[0], B=self.scope.states[1])

    def state(self, signature: Signature) -> StateName:
        """Names may hold spaces, commas and brackets, so they are matched whole, the longest first."""
        states = self.scope.state_places
        for name in sorted(states, key=len, reverse=True):
            if self.take(rf"""(?i:["'“‘]?{re.escape(name)}["'”’]?)(?= ?[,;)])"""):
                return StateName(states[name])
        written = re.split("[,;)]", self.rest)[0].strip()
        if not written or written[0].isdigit() or written in self.scope.numbers:
            raise self.fail(f'a state is needed where "{written}" stands; write, say, {self.example(signature)}')
        raise self.fail(f'"{written[:60]}" is not one of the states; {nearest(written, states)}')

    def argument(self, sort: str, signature: Signature) -> Expression:
        if sort == "s":
            return self.state(signature)
        written = re.split("[,;)]", self.rest)[0].strip()
        is_state = self.scope.is_state(written)
        if sort == "n" and is_state and not written.isdigit() and written not in self.scope.numbers:
            raise self.fail(f'a number is needed where "{written}" stands; write, say, {self.example(signature)}')
        argument = self.sum()
        if sort == "n" and not _may_count_steps(argument, self.scope):
            raise self.fail(
                f'"{written}" must be a whole number from 0 to {MOST_STEPS} that does not depend on the chain; write,'
                f" say, {self.example(signature)}"
            )
        return argument

    def call(self, function: str) -> Expression:
        signature = FUNCTIONS.get(function) or STYLES[function]
        opens_the_text = re.fullmatch(rf"(?i:{function}) ?", self.text[: len(self.text) - len(self.rest)])
        self.take(r"\(")
        arguments: list[Expression] = []
        with self.nested(commas_separate=True):
            for sort in signature.takes:
                if arguments and not self.take("[,;]"):
                    break
                arguments.append(self.argument(sort, signature))
        if not self.rest:
            raise self.fail(f'the bracket after {function} is not closed; add ")"')
        if not self.take(r"\)") or len(arguments) < len(signature.takes) - signature.optional:
            raise self.fail(f"{function} is not written like that; write, say, {self.example(signature)}")
        if function == "percent" and not self.styles:
            raise self.fail(
                'percent(...) says how a number is printed; leave it out, and for an answer add "percent: true"'
            )
        if function in STYLES and (function not in self.styles or not opens_the_text or self.rest):
            raise self.fail(
                f"{function}(...) says how a number is printed; put it round all that is in a pair of braces"
            )
        if function != "second":
            return Call(function, tuple(arguments))
        if not self.scope.has_second:
            raise self.fail('second(...) reads a second matrix; give the question one under "second"')
        return _on_second(self.bounded(arguments[0]))

    def bounded(self, expression: Expression) -> Expression:
        """A name may stand for a long expression, so the terms are counted once the names have been replaced."""
        if len(list(islice(walk(expression), MAX_TERMS + 1))) > MAX_TERMS:
            raise self.fail(f"there are more than {MAX_TERMS} terms, once names are written out; shorten it")
        return expression


def sampled_values(expression: Expression, scope: Scope) -> list[Fraction]:
    """Return some of the values of an expression that reads nothing from the chain."""
    values = []
    for numbers in scope.samples():
        try:
            values.append(with_numbers(expression, numbers))
        except Unanswerable:
            continue
    return values


def _depends_on_the_chain(expression: Expression) -> bool:
    terms = list(islice(walk(expression), MAX_TERMS + 1))
    return len(terms) > MAX_TERMS or any(map(reads_chain, terms))


def _may_count_steps(expression: Expression, scope: Scope) -> bool:
    if _depends_on_the_chain(expression):
        return False
    return any(x.denominator == 1 and 0 <= x <= MOST_STEPS for x in sampled_values(expression, scope))


def _parser(node: Node, scope: Scope, styles: Container[str] = ()) -> _Parser:
    if len(node.text()) > MAX_LENGTH:
        raise node.error(f'an expression may have up to {MAX_LENGTH} characters; name some of it under "let"')
    return _Parser(node, scope, styles)


def read_expression(node: Node, scope: Scope, styles: Container[str] = ()) -> Expression:
    """Read an expression, which may be wrapped in one of the `styles`."""
    parser = _parser(node, scope, styles)
    parser.take("=")  # as in a spreadsheet
    expression = parser.sum()
    parser.finish()
    return parser.bounded(expression)


def read_given(node: Node, scope: Scope) -> Expression:
    """Read an expression that helps to define the question, and so cannot depend on its chain."""
    expression = read_expression(node, scope)
    if _depends_on_the_chain(expression):
        raise node.error(f'"{node.text()}" reads the chain, which is not yet drawn; use numbers and names from "let"')
    if not sampled_values(expression, scope):
        raise node.error(f'"{node.text()}" has no value; check for a division by zero, or a huge or fractional power')
    return expression


def read_comparison(node: Node, scope: Scope) -> Call:
    parser = _parser(node, scope)
    left = parser.sum()
    relation = parser.operator("≤", "≥", "<", ">", "=")
    if not relation:
        raise parser.fail(f"nothing is compared; write, say, steady({scope.states[0]}) >= 0.6")
    comparison = Call(relation, (left, parser.sum()))
    parser.finish()
    parser.bounded(comparison)
    return comparison


def read_condition(node: Node, scope: Scope) -> Expression:
    """Read a comparison, or an expression alone."""
    return read_comparison(node, scope) if re.search("[<>=≤≥]", node.text()) else read_expression(node, scope)
