"""Stops an assignment from being marked or printed against keys other than those that were issued."""

from typing import Any

from chainmark.generator.issue.assignment import SetQuestion, Variant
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


def _agrees(stored: str, kind: Kind, facts: Facts, policy: Policy) -> bool:
    try:
        key = kind.solve(facts)
    except Unanswerable:
        return False
    if key is None or written_key(kind, facts, policy, key) == stored:
        return True
    # Its spelling may have changed, and its value not.
    answer = read_answer(stored, kind.shape(facts), _AS_WRITTEN, facts.story)
    return isinstance(answer, Answer) and answer.fit(key).grade is Grade.RIGHT


def checked_facts(record: SetQuestion, variant: Variant) -> Facts:
    """Return a variant's facts, provided that solving them today gives the keys that were stored."""
    facts = record.facts(variant)
    for stored, kind, policy in zip(variant.keys, variant.parts, record.policies, strict=True):
        if not _agrees(stored, kind, facts, policy):
            raise ChainmarkError(
                f'the question "{record.title}" was issued with the key {stored[:60]}, which this Chainmark does not'
                " get from its numbers. Nothing has been changed. Restore assignment.json from a backup, or use the"
                " version that made it"
            )
    return facts
