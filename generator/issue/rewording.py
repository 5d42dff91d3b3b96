"""Takes the wording of a corrected bank into an assignment, and leaves every number as it was."""

import re
from typing import Any

from msgspec.structs import replace

from chainmark.generator.bank.load import parse_bank
from chainmark.generator.bank.model import Bank, Drawn, Listed, PartPlan, Question
from chainmark.generator.issue.answerable import check_answerable
from chainmark.generator.issue.assignment import Assignment, SetQuestion, Variant
from chainmark.generator.issue.sheet_wording import shown_results, wording_for
from chainmark.generator.variants.vet import Candidate
from chainmark.grader.errors import ChainmarkError, Unanswerable
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.blanks import check_blanks
from chainmark.grader.text.prose import Prose

_WORDED = ("prose", "slips", "offers")


def _own_points(part: PartPlan) -> list[str]:
    return [point.label for point in part.policy.points if point.text]


def _numerals(prose: Prose) -> set[str]:
    return set(re.findall(r"\d+", prose.text))


def _named_values(question: Question) -> list[Drawn]:
    """Return what is drawn under `let`, less the spelling of any words."""
    kept: list[Drawn] = []
    for drawn in question.drawn:
        if isinstance(drawn, Listed):
            rows = tuple(tuple("" if isinstance(x, str) else x for x in row) for row in drawn.rows)
            drawn = replace(drawn, rows=rows)
        kept.append(drawn)
    return kept


def _second_numbers(question: Question) -> object:
    return question.second and (question.second.columns, question.second.after)


def _own_words(part: PartPlan) -> dict[str, Any]:
    """Return the options that hold the author's sentences."""
    fields = dict(zip(part.kind.__struct_encode_fields__, part.kind.__struct_fields__, strict=True))
    worded = [fields[name] for name, option in part.kind.options.items() if option.type in _WORDED]
    return {name: part.options[name] for name in worded if name in part.options}


def _reworded_policy(policy: Policy, new: PartPlan) -> Policy:
    return replace(policy, points=new.policy.points if _own_points(new) else policy.points, advice=new.policy.advice)


def _reworded_variant(question: Question, record: SetQuestion, variant: Variant, usual: Tolerance) -> Variant:
    parts = tuple(
        kind.with_options({name: only for name, [only] in _own_words(plan).items()})
        for kind, plan in zip(variant.parts, question.parts, strict=True)
    )
    facts = record.facts(variant)
    try:
        check_blanks(question.own_sentences, facts)
        wording = wording_for(question, Candidate(facts, parts), record.policies, usual)
    except Unanswerable as error:
        raise ChainmarkError(f"{question.where}: a value in braces cannot be printed, because {error}") from None
    shown = tuple(dict.fromkeys((*variant.shown, *shown_results(question, facts))))  # the old sheets may be in use
    return replace(variant, parts=parts, wording=wording, shown=shown)


def _reworded_part(old: PartPlan, new: PartPlan) -> PartPlan:
    options = old.options | _own_words(new)
    policy = _reworded_policy(old.policy, new)
    return replace(old, where=new.where, options=options, prompt=new.prompt, prose=new.prose, policy=policy)


def _difference(old: Question, new: Question, others: set[tuple[str, ...]]) -> str | None:
    """Say why the new question's words would not fit the old one's numbers. `others` are all the bank's states."""
    if [(part.kind, part.wrappers) for part in new.parts] != [(part.kind, part.wrappers) for part in old.parts]:
        return "the parts are not those that were set"
    if (_named_values(new), new.letters) != (_named_values(old), old.letters):
        return 'the values under "let" are not those that were set'
    if new.drawn and (new.columns, new.start, new.population) != (old.columns, old.start, old.population):
        return "the chain does not use the named values as it did"
    if new.walk != old.walk:
        return "the graph or plan is not the one that was set"
    if _second_numbers(new) != _second_numbers(old):
        return "the second matrix is not the one that was set"
    if len(new.stories) != len(old.stories) or new.stories[0].by_rows != old.stories[0].by_rows:
        return "the notation or the number of contexts has changed"
    for before, after in ((a.states, b.states) for a, b in zip(old.stories, new.stories, strict=True)):
        if after != before and after in others:
            return "the questions are not in the order in which they were set"
        if len(after) != len(before) or any(name in before and before[i] != name for i, name in enumerate(after)):
            return "the states are not those that were set, in the same order"
    for a, b in zip(old.parts, new.parts, strict=True):
        if b.options | _own_words(a) != a.options and _numerals(b.prompt) - _numerals(a.prompt):
            return "a prompt has changed along with its numbers"
        if b.expressions != a.expressions or (b.kind.worded_by_author and not b.needs <= a.needs):
            return "an answer is not the one that was set"
        if _own_points(a) != _own_points(b):
            return "the marking points are not those that were set"
    return None


def _reworded(old: Question, bank: Bank, corrected: Bank) -> Question:
    new = corrected.questions[old.position] if old.position < len(corrected.questions) else None
    others = {story.states for question in bank.questions for story in question.stories}
    problem = _difference(old, new, others) if new else f"the bank has no question {old.position + 1}"
    if problem or not new:
        where = f"{new.where}: " if new else ""
        raise ChainmarkError(
            f"{where}{problem}. Only wording can be mended once sheets are dealt; for more, make a new assignment"
        )
    parts = tuple(map(_reworded_part, old.parts, new.parts))
    return replace(
        old,
        title=new.title,
        stories=new.stories,
        openings=new.openings,
        drawn=new.drawn,
        second=new.second,
        given=new.given,
        parts=parts,
    )


def current_bank(assignment: Assignment) -> Bank:
    """Return the bank that was first set, with the latest wording of the questions that were chosen from it."""
    bank = parse_bank(assignment.bank, "the assignment's bank")
    if not assignment.corrected:
        return bank
    corrected, chosen = (
        parse_bank(assignment.corrected, "the corrected bank"),
        {q.position for q in assignment.questions},
    )
    return replace(
        bank, questions=tuple(_reworded(q, bank, corrected) if q.position in chosen else q for q in bank.questions)
    )


def reword(assignment: Assignment, corrected: Bank) -> None:
    bank = current_bank(assignment)
    for record in assignment.questions:
        question = _reworded(bank.questions[record.position], bank, corrected)
        check_answerable(question)
        record.title, record.stories = question.title, question.stories
        record.policies = tuple(map(_reworded_policy, record.policies, question.parts))
        record.variants = [_reworded_variant(question, record, each, assignment.tolerance) for each in record.variants]
    before = parse_bank(assignment.corrected, "the corrected bank") if assignment.corrected else bank
    if corrected.title != before.title:  # or one that the teacher has mended would be lost
        assignment.title = corrected.title
    if corrected.instructions != before.instructions:
        assignment.instructions = corrected.instructions
    assignment.corrected = corrected.text
