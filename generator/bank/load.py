"""Reads a whole bank, checking it once so that nothing later needs to."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

import yaml

from chainmark.generator.bank import chains, keys, values, wording
from chainmark.generator.bank.amounts import read_count
from chainmark.generator.bank.model import (
    DIFFICULTIES,
    GIVEN,
    STRUCTURES,
    Bank,
    Computed,
    Counts,
    PartPlan,
    Question,
    Shares,
    Spaced,
    StartPlan,
    Tied,
)
from chainmark.generator.bank.named import read_let, read_letters
from chainmark.generator.bank.parts import has_own_part, read_parts
from chainmark.generator.bank.scope import Scope
from chainmark.generator.bank.second import read_second
from chainmark.generator.bank.sentences import sentence
from chainmark.generator.bank.stories import read_stories
from chainmark.generator.bank.syllabus import within_syllabus
from chainmark.generator.bank.tree import Fields, Node, parse
from chainmark.generator.bank.walks import read_walk
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.expression import names_in
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Population
from chainmark.grader.parts.readings import needs_of
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import ENGLISH, Language, language_of

_USUAL_POPULATION = range(1000, 5001, 500)


def _required(fields: Fields, key: str, parent: Node, example: str) -> Node:
    if key not in fields or not fields[key].value:
        raise fields.get(key, parent).error(f'"{key}" is missing or empty; add, say, {key}: {example}')
    return fields[key]


def _columns(
    fields: Fields, scope: Scope, grid: Fraction | None, by_rows: bool
) -> tuple[tuple[Shares | Tied, ...], tuple[str, ...]]:
    """Return the author's own moves, or else the structures of a random chain."""
    ways: list[str] = [key for key in ("transitions", "matrix", "structure") if key in fields]
    ways += [key for key in ("graph", "plan") if key in fields][:1]
    if len(ways) > 1:
        raise fields[ways[1]].error(f'"{ways[0]}" and "{ways[1]}" both describe the chain; keep one')
    states = scope.states
    if "transitions" in fields:
        return chains.read_transitions(fields["transitions"], scope, grid), ()
    if "matrix" in fields:
        return chains.read_fixed(fields["matrix"], states, by_rows), ()
    if "graph" in fields or "plan" in fields:
        return (), ()
    named = [values.one_of(item, "structure", STRUCTURES) for item in fields["structure"].items()] if ways else []
    if grid and (grid.numerator != 1 or grid.denominator < (len(states) if len(states) < 5 else 3)):
        raise fields["grid"].error(
            f"a random chain of {len(states)} states needs a finer grid that divides 1, such as 0.1"
        )
    if "reducible" in named and len(states) < 3:
        raise fields["structure"].error("a reducible chain needs 3 or more states; add one")
    return (), tuple(named or ["regular"])


def _scope(fields: Fields, states: tuple[str, ...], grid: Fraction | None) -> Scope:
    in_own_words = "given" in fields and fields["given"].text().lower() == "text"
    has_values = in_own_words or bool(fields.keys() & {"let", "letters", "second"}) or has_own_part(fields["parts"])
    scope = Scope(states, has_values=has_values, has_second="second" in fields)
    if "let" in fields and fields["let"].value:
        scope = read_let(fields["let"], scope, grid)
    return read_letters(fields["letters"], scope) if "letters" in fields else scope


def _check_letters(node: Node, scope: Scope, columns: Sequence[Shares | Tied]) -> None:
    entries = [entry for column in columns if isinstance(column, Tied) for entry in column.entries]
    used = {name for entry in entries if not isinstance(entry, Spaced) for name in names_in(entry)}
    for name in scope.letters:
        if name not in used:
            raise node.error(
                f'"{name}" is in none of the "transitions"; write, say, {{{scope.states[1]}: {name}}} in one'
            )


def _population(fields: Fields, scope: Scope, start: StartPlan, *, needed: bool) -> range | Computed | None:
    if "population" not in fields:
        return _USUAL_POPULATION if needed and not isinstance(start, Counts) else None
    population = read_count(fields["population"], scope, "the population", 2)
    if isinstance(start, Counts):
        raise fields["population"].error('the counts in "start" already give the population; remove one of the two')
    return population


def _way_to_give(fields: Fields, parts: Sequence[PartPlan]) -> str:
    drawn = next((way for way in ("plan", "graph") if way in fields), None)
    if "given" not in fields and drawn:
        return drawn
    if "given" not in fields:
        spoiled = {way for part in parts if not part.on_second for way in part.kind.given_away_by}
        return next((way for way in ("matrix", "words", "diagram") if way not in spoiled), "words")
    given = values.one_of(fields["given"], "way to give the chain", GIVEN)
    if given in ("graph", "plan") and not (given in fields or (given == "graph" and drawn)):
        raise fields["given"].error(f'there is no {given} to print; add, say, "{given}: random"')
    if given == "text" and "context" not in fields and "contexts" not in fields:
        raise fields["given"].error('with "given: text" only your own words are printed; add them as "context"')
    return given


def _given(fields: Fields, parts: Sequence[PartPlan]) -> str:
    given = _way_to_give(fields, parts)
    for part in parts:
        if part.kind.masks is not Kind.masks and given in ("text", "graph", "plan"):
            problem = f"this part hides probabilities, and the {given} prints none of its own; give it as a matrix"
            raise Node(part.where, "").error(problem)
    return given


def _in_syllabus(fields: Fields, parts: Sequence[PartPlan], size: int) -> bool:
    return values.switch(fields["in_syllabus"]) if "in_syllabus" in fields else within_syllabus(parts, size)


def _question(node: Node, position: int, bank: Fields, by_rows: bool, language: Language) -> Question:
    fields = node.fields(keys.QUESTION, "states: [Sunny, Rainy]")
    example = "[Sunny, Rainy]"
    if "contexts" in fields:
        example += " to the question itself, even if its contexts rename them"
    states = wording.read_states(_required(fields, "states", node, example))
    grid = chains.read_grid(fields["grid"]) if "grid" in fields else None
    asked = _required(fields, "parts", node, "[matrix, steady_state]")
    scope = _scope(fields, states, grid)
    policy = values.policy(fields, values.policy(bank, Policy(0)))
    parts = read_parts(asked, scope, policy)
    columns, structures = _columns(fields, scope, grid, by_rows)
    if "letters" in fields:
        _check_letters(fields["letters"], scope, columns)
    start = chains.read_start(fields.get("start"), scope, grid)
    counted = any(Population in part.needs for part in parts)
    many = counted or "population" in fields or isinstance(start, Counts)
    stories, openings = read_stories(fields, scope, parts, language, many=many, by_rows=by_rows)
    counted = counted or Population in needs_of(each for opening in openings.values() for each in opening.expressions)
    skills = [item.text().lower() for item in fields["skill"].items()] if "skill" in fields else []
    return Question(
        where=node.where,
        position=position,
        title=fields["title"].text() if "title" in fields else " / ".join(states),
        skills=tuple(dict.fromkeys(skills or [part.kind.skill for part in parts])),
        difficulty=values.one_of(fields["difficulty"], "difficulty", DIFFICULTIES)
        if "difficulty" in fields
        else "medium",
        in_syllabus=_in_syllabus(fields, parts, len(states)),
        stories=stories,
        openings=openings,
        drawn=scope.drawn,
        letters=scope.letters,
        columns=columns,
        structures=structures,
        walk=read_walk(fields, states),
        second=read_second(fields["second"], scope, parts, grid, by_rows) if "second" in fields else None,
        grid=grid or chains.USUAL_GRID,
        start=start,
        population=_population(fields, scope, start, needed=counted),
        given=_given(fields, parts),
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
        instructions=sentence(fields["instructions"]) if "instructions" in fields else "",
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
