"""Reads a whole bank, checking it once so that nothing later needs to."""

import re
from collections.abc import Sequence
from typing import Any

import yaml
from msgspec.structs import replace

from chainmark.generator.bank import chains, keys, values, wording
from chainmark.generator.bank.model import DIFFICULTIES, GIVEN, STRUCTURES, Bank, Counts, PartPlan, Question, Shares
from chainmark.generator.bank.points import read_points
from chainmark.generator.bank.tree import Node, parse
from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.marks import Policy
from chainmark.grader.marking.markscheme import with_markscheme
from chainmark.grader.maths.chain import MAX_STEPS
from chainmark.grader.parts.kind import Kind, Option
from chainmark.grader.parts.known import Population, TransitionMatrix
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import ENGLISH, Language, language_of
from chainmark.grader.text.story import Story

MAX_PARTS = 26
Fields = dict[str, Node]


def _required(fields: Fields, key: str, parent: Node, example: str) -> Node:
    if key not in fields or not fields[key].value:
        raise fields.get(key, parent).error(f'"{key}" is missing or empty; add, say, {key}: {example}')
    return fields[key]


def _option(node: Node, name: str, option: Option, states: Sequence[str]) -> Any:
    if not node.value:
        raise node.error(f'"{name}" is empty; give it a value or leave it out')
    match option.type:
        case "steps":
            ranges = [values.whole_range(item, name, option.least, MAX_STEPS) for item in node.items()]
            return ranges[0] if len(ranges) == 1 else sorted({n for each in ranges for n in each})
        case "state" if values.is_word(node, "random", states):
            return range(len(states))
        case "state":
            return [values.state(item, states) for item in node.items()]
        case "states":
            if len(node.items()) < 2:
                raise node.error(f"{name} needs two or more states, like [{states[0]}, {states[1]}]")
            return [tuple(values.state(item, states) for item in node.items())]
        case "number":
            return [values.number(node)]
    return values.counts(node, states)


def _policy(fields: Fields, kind: type[Kind], inherited: Policy) -> Policy:
    usual = replace(inherited, marks=kind.marks, tolerance=kind.tolerance or inherited.tolerance)
    policy = values.policy(fields, usual)
    if "points" not in fields:
        return with_markscheme(policy, kind)
    own = read_points(fields["points"], policy.marks if "marks" in fields else None)
    return with_markscheme(replace(policy, marks=sum(point.marks for point in own)), kind, own)


def _part(node: Node, states: Sequence[str], inherited: Policy) -> PartPlan:
    asks = [value for key, value in node.pairs("") if key.text().lower() == "ask"] if node.is_mapping else [node]
    if not asks:
        node.fields(["ask", *keys.PART, *{name: 0 for kind in KINDS.values() for name in kind.options}], "")
        raise node.error('"ask" is missing; add, say, ask: steady_state')
    ask = Node(asks[0].where, re.sub("[ -]", "_", asks[0].text()))
    kind = KINDS[values.one_of(ask, "kind of part", list(KINDS))]
    fields = node.fields(["ask", *kind.options, *keys.PART], "") if node.is_mapping else {}
    for name in kind.required_options():
        if name not in fields:
            raise node.error(f'{kind.ask()} needs "{name}"; add it to this part. {kind.options[name].help}')
    attributes = dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
    options = {
        attributes[name]: _option(fields.get(name) or Node(node.where, option.default or ""), name, option, states)
        for name, option in kind.options.items()
        if name in fields or option.default
    }
    policy = _policy(fields, kind, inherited)
    prompt = wording.sentence(fields["prompt"], "task", *kind.options) if "prompt" in fields else ""
    shared = tuple(attributes[name] for name, option in kind.options.items() if option.follows and name not in fields)
    return PartPlan(node.where, kind, options, policy, prompt, shared)


def _parts(node: Node, states: Sequence[str], policy: Policy) -> tuple[PartPlan, ...]:
    if len(node.items()) > MAX_PARTS:
        raise node.error(f"a question may have up to {MAX_PARTS} parts; split this one")
    parts = tuple(_part(item, states, policy) for item in node.items())
    hiding = [part for part in parts if part.kind.masks is not Kind.masks]
    for part in hiding:
        if any(TransitionMatrix in earlier.kind.needs for earlier in parts[: parts.index(part)]):
            problem = "this part hides entries that an earlier part needs; put it first, or in a question of its own"
            raise Node(part.where, "").error(problem)
    return parts


def _stories(fields: Fields, size: int, language: Language, *, many: bool, by_rows: bool) -> tuple[Story, ...]:
    written = [fields[key].plain() for key in ("transitions", "matrix", "grid") if key in fields]
    fractions = bool(re.search(r"\d ?/ ?\d", str(written)))
    stories = []
    contexts = fields["contexts"].items() if "contexts" in fields else [None]
    for node in contexts:
        own = (
            {} if node is None else node.fields(keys.WORDING, "context: ...") if node.is_mapping else {"context": node}
        )
        shared = {key: value for key, value in fields.items() if key != "phrases" or "states" not in own}
        stories.append(wording.read_story(shared | own, language, many=many, by_rows=by_rows, fractions=fractions))
        if len(stories[-1].states) != size:
            raise own["states"].error(f"every context needs {size} states, matching the question's in order")
    if not stories:
        raise fields["contexts"].error('"contexts" is empty; add one or leave it out')
    return tuple(stories)


def _columns(fields: Fields, states: Sequence[str], by_rows: bool) -> tuple[tuple[Shares, ...], tuple[str, ...]]:
    """Return the author's own moves, or else the structures of a random chain."""
    ways = [key for key in ("transitions", "matrix", "structure") if key in fields]
    if len(ways) > 1:
        raise fields[ways[1]].error(f'"{ways[0]}" and "{ways[1]}" both describe the chain; keep one')
    grid = chains.read_grid(fields["grid"]) if "grid" in fields else None
    if "transitions" in fields:
        return chains.read_transitions(fields["transitions"], states, grid), ()
    if "matrix" in fields:
        return chains.read_fixed(fields["matrix"], states, by_rows), ()
    named = [values.one_of(item, "structure", STRUCTURES) for item in fields["structure"].items()] if ways else []
    if grid and (grid.numerator != 1 or grid.denominator < (len(states) if len(states) < 5 else 3)):
        raise fields["grid"].error(
            f"a random chain of {len(states)} states needs a finer grid that divides 1, such as 0.1"
        )
    if "reducible" in named and len(states) < 3:
        raise fields["structure"].error("a reducible chain needs 3 or more states; add one")
    return (), tuple(named or ["regular"])


def _question(node: Node, position: int, bank: Fields, by_rows: bool, language: Language) -> Question:
    fields = node.fields(keys.QUESTION, "states: [Sunny, Rainy]")
    example = "[Sunny, Rainy]"
    if "contexts" in fields:
        example += " to the question itself, even if its contexts rename them"
    states = wording.read_states(_required(fields, "states", node, example))
    policy = values.policy(fields, values.policy(bank, Policy(0)))
    parts = _parts(_required(fields, "parts", node, "[matrix, steady_state]"), states, policy)
    columns, structures = _columns(fields, states, by_rows)
    grid = chains.read_grid(fields["grid"]) if "grid" in fields else None
    start = chains.read_start(fields.get("start"), states, grid)
    population = values.round_range(fields["population"], "the population", 2) if "population" in fields else None
    if isinstance(start, Counts) and population:
        raise fields["population"].error('the counts in "start" already give the population; remove one of the two')
    if not isinstance(start, Counts) and any(Population in part.kind.needs for part in parts):
        population = population or range(1000, 5001, 500)
    spoiled = {way for part in parts for way in part.kind.given_away_by}
    skills = [item.text().lower() for item in fields["skill"].items()] if "skill" in fields else []
    return Question(
        where=node.where,
        position=position,
        title=fields["title"].text() if "title" in fields else " / ".join(states),
        skills=tuple(dict.fromkeys(skills or [part.kind.skill for part in parts])),
        difficulty=values.one_of(fields["difficulty"], "difficulty", DIFFICULTIES)
        if "difficulty" in fields
        else "medium",
        stories=_stories(
            fields, len(states), language, many=bool(population) or isinstance(start, Counts), by_rows=by_rows
        ),
        columns=columns,
        structures=structures,
        grid=grid or chains.USUAL_GRID,
        start=start,
        population=population,
        given=values.one_of(fields["given"], "way to give the chain", GIVEN)
        if "given" in fields
        else next((way for way in ("matrix", "words", "diagram") if way not in spoiled), "words"),
        parts=parts,
        source={
            key: value.plain()
            for key, value in (fields | {k: fields.get(k, bank[k]) for k in keys.MARKING if k in bank}).items()
        },
    )


def parse_bank(text: str, name: str) -> Bank:
    """Read a bank from its text. `name` stands before the line number in errors."""
    root = parse(text, name)
    fields = root.fields(keys.BANK, 'a "questions:" list')
    by_rows = "notation" in fields and values.one_of(fields["notation"], "notation", ("column", "row")) == "row"
    language = ENGLISH
    if "language" in fields:
        language = language_of(values.one_of(fields["language"], "language", sorted(GRAMMARS)))
    nodes = _required(fields, "questions", root, "[{states: [A, B], parts: [matrix]}]").items()
    return Bank(
        text=text,
        title=fields["title"].text() if "title" in fields else language.phrase("Markov chains"),
        description=fields["description"].text() if "description" in fields else "",
        instructions=wording.sentence(fields["instructions"]) if "instructions" in fields else "",
        tolerance=values.policy(fields, Policy(0)).tolerance,
        by_rows=by_rows,
        states_its_language="language" in fields,
        choose=values.whole(fields["choose"], "with this many questions, choose", len(nodes))
        if "choose" in fields
        else None,
        questions=tuple(_question(node, position, fields, by_rows, language) for position, node in enumerate(nodes)),
    )


def bank_of(data: dict[str, Any], name: str) -> Bank:
    """Make a bank from plain data, with text of its own to save."""
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    text = yaml.dump(data, Dumper=dumper, allow_unicode=True, sort_keys=False, default_flow_style=None, width=110)
    return parse_bank(text, name)
