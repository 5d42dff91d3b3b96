"""Stops an assignment from being marked or printed against keys other than those that were issued."""

from typing import Any

from chainmark.generator.issue.assignment import Assignment, SetQuestion, Variant
from chainmark.grader.errors import ChainmarkError, Unanswerable
from chainmark.grader.marking.marks import Answer, Policy, read_answer
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.shape import Grade

_AS_WRITTEN = Policy(1, Tolerance("sf", 8), accept_transpose=False)  # a key is stored to at least 10 figures


def written_key(kind: Kind, facts: Facts, policy: Policy, key: Any) -> str:
    """Spell a key as it is stored. That of a drawing is its full marks."""
    return str(policy.marks) if key is None else kind.shape(facts).write(key, policy.tolerance)


def _agrees(stored: str, key: Any, kind: Kind, facts: Facts, policy: Policy) -> bool:
    if key is None or written_key(kind, facts, policy, key) == stored:
        return True
    # Its spelling may have changed, and its value not.
    answer = read_answer(stored, kind.shape(facts), _AS_WRITTEN, facts.story)
    return isinstance(answer, Answer) and answer.fit(key).grade is Grade.RIGHT


def _drifted(record: SetQuestion, stored: str) -> ChainmarkError:
    return ChainmarkError(
        f'the question "{record.title}" was issued with the key {stored[:60]}, which this Chainmark does not'
        " get from its numbers. Nothing has been changed. Restore assignment.json from a backup, or use the"
        " version that made it"
    )


def checked_keys(record: SetQuestion, variant: Variant, facts: Facts) -> dict[Kind, Any]:
    """Solve a variant's parts, provided that this gives the keys that were stored."""
    keys = {}
    for stored, kind, policy in zip(variant.keys, variant.parts, record.policies, strict=True):
        try:
            keys[kind] = key = kind.solve(facts)
        except Unanswerable:
            raise _drifted(record, stored) from None
        if not _agrees(stored, key, kind, facts, policy):
            raise _drifted(record, stored)
    return keys


def check_keys(assignment: Assignment) -> None:
    """Check every variant of a stored assignment, before its solutions are printed or exported."""
    for record in assignment.questions:
        for variant in record.variants:
            checked_keys(record, variant, record.facts(variant))
