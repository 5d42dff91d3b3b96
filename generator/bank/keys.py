"""Every key that a bank may use, with its JSON Schema. The loader accepts these keys and no others."""

from collections.abc import Mapping
from typing import Any

from chainmark.generator.bank.model import DIFFICULTIES, GIVEN, GIVEN_SECOND, MAX_STATES, STRUCTURES
from chainmark.grader.kinds import KINDS
from chainmark.grader.parts.kind import Kind
from chainmark.grader.text.grammars import GRAMMARS

Schema = dict[str, Any]

# An editor reads On as true and 2 as a number, where Chainmark reads text.
_SCALAR: Schema = {"type": ["string", "number", "boolean"]}
_BY_STATE: Schema = {"type": "object", "additionalProperties": _SCALAR}


def _list(items: Schema, **limits: int) -> Schema:
    return {"type": "array", "items": items, "minItems": 1, **limits}


def _one_or_many(items: Schema) -> Schema:
    return {"anyOf": [items, _list(items)]}


def _key(description: str, schema: Schema = _SCALAR) -> Schema:
    return {"description": description, **schema}


def _object(keys: dict[str, Schema], *required: str) -> Schema:
    return {"type": "object", "properties": keys, "required": list(required), "additionalProperties": False}


MARKING = {
    "tolerance": _key("How close an answer must be: 3 sf, 2 dp, exact, abs 0.01 or rel 1%."),
    "accept_transpose": _key("Set to false to refuse matrices in the other convention.", {"type": "boolean"}),
}
WORDING = {
    "context": _key("The sentences that open the question. Maths goes between dollar signs, and values in braces."),
    "states": _key("The names of the states, in order.", _list(_SCALAR, minItems=2, maxItems=MAX_STATES)),
    "subject": _key('Who or what moves between the states: "a customer", "the molecule".'),
    "plural": _key('The plural of the subject, if adding s is wrong: "mice".'),
    "pronoun": _key('Stands for the subject later in a sentence: "it", "she".'),
    "phrases": _key(
        'What the subject does in each state: "shops online", or "is ill | are ill". A subjunctive may come third.',
        _BY_STATE,
    ),
    "step": _key('The time between moves: "week".'),
    "step_plural": _key("The plural of the step, if adding s is wrong."),
    "later": _key('One step on: "the next day".'),
    "initially": _key('Opens the sentence about the start: "On Monday".'),
}
PART = {
    "marks": _key("The marks for this part.", {"type": "integer", "minimum": 1}),
    "points": _key(
        'Your own marking points, in the order of the working: "M1 Sets up the equations".',
        _one_or_many({"type": ["string", "object"]}),
    ),
    "chain": _key("Set to second to ask this of the question's second matrix.", {"enum": ["first", "second"]}),
    "percent": _key("Set to true to ask for the answer as a percentage.", {"type": "boolean"}),
    "prompt": _key(
        "Your own wording. {steps}, {of} and the like stand for its options, and {task} for the usual words."
    ),
    **MARKING,
}
SLIP = {
    "answer": _key("The expression that the mistake gives."),
    "advice": _key("What the student is told."),
    "marks": _key("What the mistake earns. Left out, it is nothing.", {"type": "integer", "minimum": 0}),
}
OFFER = {
    "text": _key("The option, which may hold values in braces."),
    "right": _key("true, or a comparison that says when it is right, such as steady(A) > 0.5."),
    "advice": _key("What a student who wrongly chooses it is told."),
}
_OPTION_SCHEMAS = {
    "steps": _one_or_many(_SCALAR),
    "state": _one_or_many(_SCALAR),
    "states": _list(_SCALAR),
    "number": _SCALAR,
    "counts": _BY_STATE,
    "switch": {"type": "boolean"},
    "expression": _SCALAR,
    "condition": _SCALAR,
    "letter": _SCALAR,
    "prose": _SCALAR,
    "slips": _one_or_many(_object(SLIP, "answer", "advice")),
    "offers": _list({"anyOf": [_SCALAR, _object(OFFER, "text")]}),
}


def required_keys(kind: type[Kind]) -> list[str]:
    return [*kind.required_options(), "prompt"] if kind.worded_by_author else kind.required_options()


def part_schema(kinds: Mapping[str, type[Kind]]) -> Schema:
    """A part is a mapping, or just the name of a kind that requires no option."""
    forms: list[Schema] = [{"enum": [ask for ask, kind in kinds.items() if not required_keys(kind)]}]
    for ask, kind in kinds.items():
        options = {name: _key(option.help, _OPTION_SCHEMAS[option.type]) for name, option in kind.options.items()}
        forms.append(_object({"ask": {"const": ask}, **options, **PART}, "ask", *required_keys(kind)))
    return {"anyOf": forms}


_TRANSITIONS: Schema = {"type": "object", "additionalProperties": _BY_STATE}
_MATRIX = _key('A fixed matrix: "0.6 0.8; 0.4 0.2".', {"type": ["string", "array"]})
SECOND = {
    "transitions": _key("The moves from each state whose probabilities change.", _TRANSITIONS),
    "matrix": _MATRIX,
    "after": _key(
        "The steps after which it takes over. Left out, it is compared from the start.", _one_or_many(_SCALAR)
    ),
    "context": _key("The sentences that bring it in."),
    "given": _key("How it is presented.", {"enum": list(GIVEN_SECOND)}),
}
QUESTION = {
    "title": _key("A name for teachers' lists and LMS categories. Students do not see it."),
    "skill": _key(
        "What the question practises. Left out, it follows from the parts.", _one_or_many({"type": "string"})
    ),
    "difficulty": _key("How hard the question is.", {"enum": list(DIFFICULTIES)}),
    "in_syllabus": _key(
        "Whether it lies within IB Mathematics AI HL 4.19. Left out, it follows from the parts.", {"type": "boolean"}
    ),
    "let": _key(
        "Named values, each drawn from a range (4..9) or a list, or computed from earlier names (1 - p).",
        {"type": "object", "additionalProperties": _one_or_many(_SCALAR)},
    ),
    "letters": _key("One or two names that the chain is printed with, such as p.", _one_or_many({"type": "string"})),
    **WORDING,
    "contexts": _key("Other settings for the same numbers. Each student gets one.", _list(_object(WORDING))),
    "transitions": _key(
        "From each state, the probability of each move: a number, a range such as 0.1..0.3, an expression, or rest.",
        _TRANSITIONS,
    ),
    "matrix": _MATRIX,
    "graph": _key(
        "A random walk: the states that each is joined to, such as {A: [B, C]}, or random.",
        {"type": ["object", "string"], "additionalProperties": _one_or_many(_SCALAR)},
    ),
    "plan": _key('A floor plan: its rows of rooms, such as "A A B; C D B", or random.', {"type": ["string", "array"]}),
    "ends": _key("The states at which a random walk stops.", _one_or_many(_SCALAR)),
    "second": _key("Another matrix, which takes over part-way or is compared with the first.", _object(SECOND)),
    "structure": _key("The sort of random chain.", _one_or_many({"enum": list(STRUCTURES)})),
    "grid": _key("Random probabilities are multiples of this."),
    "start": _key(
        "A state or list of states, probabilities or counts by state, random (one state) or mixed (probabilities).",
        {"anyOf": [_SCALAR, _list(_SCALAR), _BY_STATE]},
    ),
    "population": _key("How many individuals there are, or a range."),
    "given": _key("How the chain is presented.", {"enum": list(GIVEN)}),
    **MARKING,
    "parts": _key("What is asked.", _list(part_schema(KINDS), maxItems=26)),
}
BANK = {
    "title": _key("The heading of each sheet."),
    "description": _key("One line for the list of banks."),
    "instructions": _key("Printed at the top of each sheet."),
    "notation": _key("Print every matrix in the column or the row convention.", {"enum": ["column", "row"]}),
    "language": _key("The language that the bank is written in, and that students read.", {"enum": sorted(GRAMMARS)}),
    "choose": _key("Set only this many of the questions, chosen at random.", {"type": "integer", "minimum": 1}),
    **MARKING,
    "questions": _key("The questions.", _list(_object(QUESTION, "states", "parts"))),
}


def bank_schema() -> Schema:
    """Return a JSON Schema with which editors can complete and check a bank."""
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Chainmark bank",
        **_object(BANK, "questions"),
    }
