"""Reads the parts of a question."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from chainmark.generator.bank import keys, values
from chainmark.generator.bank.asked_accuracy import asked_accuracy
from chainmark.generator.bank.expression_parser import sampled_values
from chainmark.generator.bank.model import Computed, Counts, PartPlan, most_steps
from chainmark.generator.bank.options import read_option
from chainmark.generator.bank.points import read_points
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.sentences import read_prose
from chainmark.generator.bank.tree import Fields, Node
from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.marks import Policy
from chainmark.grader.marking.markscheme import with_markscheme
from chainmark.grader.maths.expression import Call, Expression, StateName, is_times_100, walk
from chainmark.grader.parts.in_percent import InPercent
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import LetteredMatrix, OfSecond, Population, TransitionMatrix
from chainmark.grader.parts.on_second import OnSecond
from chainmark.grader.parts.own_mistakes import OwnSlip, own_reason
from chainmark.grader.parts.readings import needs_of, reads_chain, takes_work
from chainmark.grader.parts.wrapper import Wrapper
from chainmark.grader.text.document import plain
from chainmark.grader.text.markup import paragraph
from chainmark.grader.text.prose import Prose

MAX_PARTS = 26
_WRITTEN_TASKS = ("show", "prove", "explain", "comment", "describe", "justify", "interpret", "suggest")


def _policy(fields: Fields, kind: type[Kind], scope: Scope, inherited: Policy) -> Policy:
    asked = asked_accuracy(fields["prompt"].text()) if kind.worded_by_author else None
    usual = replace(inherited, marks=kind.marks, tolerance=kind.tolerance or asked or inherited.tolerance)
    policy = values.policy(fields, usual)
    if "points" not in fields:
        return with_markscheme(policy, kind)
    own = read_points(fields["points"], scope, policy.marks if "marks" in fields else None)
    return with_markscheme(replace(policy, marks=sum(point.marks for point in own)), kind, own)


def _with_own_mistakes(policy: Policy, options: dict[str, Any], node: Node) -> Policy:
    [listed] = options.get("own_slips") or options.get("offers") or [()]
    credits = [(own_reason(place), each.marks) for place, each in enumerate(listed) if isinstance(each, OwnSlip)]
    if any(marks >= policy.marks for _, marks in credits):
        raise node.error(f"a slip must earn less than the part's {policy.marks} marks; lower its own")
    advice = tuple(plain(paragraph(each.advice.text)) for each in listed)
    return replace(policy, credits=(*policy.credits, *credits), advice=advice)


def _authored(value: Any) -> Iterator[Prose | Expression]:
    """Find the author's sentences and expressions among a part's options."""
    if isinstance(value, Prose | Expression):
        yield value
    elif isinstance(value, Struct) and not isinstance(value, Computed | Counts):
        yield from _authored(astuple(value))
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _authored(each)


def _size(options: dict[str, Any], expressions: list[Expression], scope: Scope) -> int:
    """Estimate the work of solving a part, in steps of the chain."""
    size = most_steps(options.get("steps", [0]))
    for term in (term for expression in expressions for term in walk(expression)):
        size += 1
        if isinstance(term, Call) and reads_chain(term):
            numbers = [each for each in term.arguments if not isinstance(each, StateName)]
            size += sum(int(max(sampled_values(each, scope))) for each in numbers)
    return size


def _kind(node: Node) -> type[Kind]:
    asks = [value for key, value in node.pairs("") if key.text().lower() == "ask"] if node.is_mapping else [node]
    if not asks:
        node.fields(["ask", *keys.PART, *{name: 0 for kind in KINDS.values() for name in kind.options}], "")
        raise node.error('"ask" is missing; add, say, ask: steady_state')
    ask = Node(asks[0].where, re.sub("[ -]", "_", asks[0].text()))
    if ask.text().lower().split("_")[0] in _WRITTEN_TASKS:
        raise ask.error(f'for a task such as "{asks[0].text()}", write ask: written, with a "prompt" and an "answer"')
    return KINDS[values.one_of(ask, "kind of part", list(KINDS))]


def _fields(node: Node, kind: type[Kind]) -> Fields:
    fields = node.fields(["ask", *kind.options, *keys.PART], "") if node.is_mapping else {}
    for name in kind.required_options():
        if name not in fields:
            raise node.error(f'{kind.ask()} needs "{name}"; add it to this part. {kind.options[name].help}')
    if kind.worded_by_author and not ("prompt" in fields and fields["prompt"].text()):
        raise node.error(f'{kind.ask()} needs "prompt"; add it to this part, with the words of the task')
    return fields


def _asks_of_second(fields: Fields, kind: type[Kind], scope: Scope) -> bool:
    if "chain" not in fields or values.one_of(fields["chain"], "chain", ("first", "second")) == "first":
        return False
    if not scope.has_second:
        raise fields["chain"].error('this question has no second matrix; give it one under "second"')
    if kind.worded_by_author:
        raise fields["chain"].error('this part reads the second matrix through second(...); take "chain" out')
    if kind.masks is not Kind.masks or LetteredMatrix in kind.needs:
        raise fields["chain"].error("only the first matrix can have letters in it; ask for something else")
    return True


def _asks_for_percent(fields: Fields, options: dict[str, Any]) -> bool:
    if "percent" not in fields or not values.switch(fields["percent"]):
        return False
    if any(isinstance(answer, Call) and is_times_100(answer) for answer in options.get("answer", ())):
        raise fields["answer"].error('"percent" already multiplies the answer by 100; take the 100 out')
    return True


def _wrappers(fields: Fields, kind: type[Kind], options: dict[str, Any], scope: Scope) -> list[type[Wrapper[Kind]]]:
    wrappers: list[type[Wrapper[Kind]]] = []
    if _asks_of_second(fields, kind, scope):
        wrappers.append(OnSecond)
    if _asks_for_percent(fields, options):
        wrappers.append(InPercent)
    return wrappers


def _part(node: Node, scope: Scope, inherited: Policy) -> PartPlan:
    kind = _kind(node)
    if LetteredMatrix in kind.needs and not scope.letters:
        raise node.error(f'{kind.ask()} needs a chain with a letter in it; add "letters: p" to the question')
    if kind.masks is not Kind.masks and scope.letters:
        raise node.error(f'{kind.ask()} puts letters of its own in the chain; set it in a question with no "letters"')
    fields = _fields(node, kind)
    attributes = dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
    options = {
        attributes[name]: read_option(fields.get(name) or Node(node.where, option.default or ""), name, option, scope)
        for name, option in kind.options.items()
        if name in fields or option.default
    }
    policy = _with_own_mistakes(_policy(fields, kind, scope, inherited), options, node)
    slots = [] if kind.worded_by_author else ["task", *kind.placeholders()]
    prompt = read_prose(fields["prompt"], scope, *slots) if "prompt" in fields else Prose()
    shared = tuple(attributes[name] for name, option in kind.options.items() if option.follows and name not in fields)
    wrappers = tuple(_wrappers(fields, kind, options, scope))
    authored = list(_authored([prompt, *options.values(), *(point.prose for point in policy.points)]))
    prose = tuple(each for each in authored if isinstance(each, Prose) and each)
    solved = [each for each in authored if not isinstance(each, Prose)]
    printed = [expression for each in prose for expression in each.expressions]
    # A number that is only quoted, such as state(0, A), asks nothing more of the sheet.
    worked_out = [term for expression in printed for term in walk(expression) if takes_work(term)]
    needs = {*kind.needs, *needs_of([*solved, *worked_out])}
    if OnSecond in wrappers:
        needs.add(TransitionMatrix)
    needs.update(need for need in needs_of(printed) if need in (Population, OfSecond))
    size = _size(options, [*solved, *printed], scope)
    return PartPlan(
        node.where, kind, options, policy, prompt, shared, wrappers, frozenset(needs), prose, tuple(solved), size
    )


def has_own_part(node: Node) -> bool:
    """Whether any of these parts is of a kind that only its author words."""
    return any(_kind(item).worded_by_author for item in node.items())


def read_parts(node: Node, scope: Scope, policy: Policy) -> tuple[PartPlan, ...]:
    if len(node.items()) > MAX_PARTS:
        raise node.error(f"a question may have up to {MAX_PARTS} parts; split this one")
    parts = tuple(_part(item, scope, policy) for item in node.items())
    hiding = [part for part in parts if part.kind.masks is not Kind.masks]
    for part in hiding:
        if any(TransitionMatrix in earlier.needs for earlier in parts[: parts.index(part)]):
            problem = "this part hides entries that an earlier part needs; put it first, or in a question of its own"
            raise Node(part.where, "").error(problem)
    return parts
