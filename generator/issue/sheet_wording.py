"""Words one variant: its opening, each task, and any note on accuracy."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec import Raw

from chainmark.generator.bank.asked_accuracy import asked_accuracy
from chainmark.generator.bank.model import PartPlan, Question
from chainmark.generator.issue.assignment import Wording, encode
from chainmark.generator.issue.introduction import hidden_entries, introduce, introduce_second
from chainmark.generator.variants.vet import Candidate
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.expression import Expression
from chainmark.grader.maths.numbers import plain_text
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.blanks import filled, results_in
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.working import Masks
from chainmark.grader.shapes.algebraic import Formula
from chainmark.grader.shapes.eigen import Direction
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.polynomial import Polynomial
from chainmark.grader.text.accuracy import accuracy_of
from chainmark.grader.text.decimals import localised
from chainmark.grader.text.document import Block, Maths, Paragraph, plain
from chainmark.grader.text.markup import join


def _placeholders(kind: Kind, facts: Facts) -> dict[str, Any]:
    values: dict[str, Any] = {}
    fields = dict(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))
    for name in kind.placeholders():
        option, value = kind.options[name], getattr(kind, fields[name])
        if value is None or option.type == "steps":
            values[name] = value or "?"
        elif option.type in ("state", "states"):
            values[name] = plain(facts.story.names([value] if option.type == "state" else value))
        else:
            numbers = value if option.type == "counts" else [value]
            values[name] = ", ".join(facts.story.language.decimal(plain_text(x)) for x in numbers)
    return values


def task_of(kind: Kind, plan: PartPlan, facts: Facts, masks: Masks | None = None) -> list[Block]:
    first, *rest = kind.prompt_hiding(facts, masks or {})
    assert isinstance(first, Paragraph)
    if re.search(r"[\w,] \{task\}", plan.prompt.text) and isinstance(
        opening := first.inlines[0], str
    ):  # "Hence {task}"
        first = Paragraph((opening[0].lower() + opening[1:], *first.inlines[1:]))
    if plan.prompt:
        first = filled(plan.prompt, facts, task=first, **_placeholders(kind.bare, facts))
    if form := kind.form_of_answer(facts):
        first = join(first, Paragraph((form,)))
    return [first, *rest]


def _accuracy(kind: Kind, plan: PartPlan, tolerance: Tolerance, facts: Facts, usual: Tolerance) -> str:
    shape = kind.shape(facts)
    if isinstance(shape, Direction) and shape.whole:
        return facts.story.language.phrase("Give its entries as whole numbers.")
    if tolerance == usual or (plan.kind.worded_by_author and tolerance == asked_accuracy(plan.prompt.text)):
        return ""
    if not isinstance(shape, Formula | Polynomial) and (not isinstance(shape, Numbers) or shape.unit == "whole"):
        return ""
    language = facts.story.language
    if tolerance.rule == "exact":
        return language.phrase("Give your answer exactly, using fractions.")
    return language.phrase("Give your answer {accuracy}.", accuracy=accuracy_of(tolerance, language))


def _naming_its_matrix(task: list[Block], plan: PartPlan, facts: Facts) -> list[Block]:
    """Once there are two matrices, say which a task means, unless the author has worded it or it names one."""
    first, *rest = task
    assert isinstance(first, Paragraph)
    letter = "U" if plan.on_second else "T"
    named = any(isinstance(inline, Maths) and letter in plain(inline) for inline in first.inlines)
    if plan.prompt or named:
        return task
    return [join(first, facts.story.say("Use the matrix ${letter}$.", letter=letter)), *rest]


def wording_for(question: Question, draw: Candidate, policies: Sequence[Policy], usual: Tolerance) -> Raw:
    facts, language = question.stated(draw.facts), draw.facts.story.language
    changed = tuple(place for place, plan in enumerate(question.parts) if plan.needs_second)
    masks, prompts = hidden_entries(facts, draw.parts), []
    for place, (kind, plan) in enumerate(zip(draw.parts, question.parts, strict=True)):
        task = task_of(kind, plan, facts, masks)
        if changed and place >= changed[0]:
            task = _naming_its_matrix(task, plan, facts)
        prompts.append(localised(task, language))
    accuracy = tuple(
        _accuracy(kind, plan, policy.tolerance, facts, usual)
        for kind, plan, policy in zip(draw.parts, question.parts, policies, strict=True)
    )
    introduction = localised(introduce(question, facts, draw.parts), language)
    change = localised(introduce_second(question, facts), language)
    return Raw(encode(Wording(introduction, tuple(prompts), accuracy, change, changed)))


def shown_results(question: Question, facts: Facts) -> tuple[tuple[Expression, Fraction], ...]:
    printed = [*question.introductory_prose(facts.story), *(plan.prompt for plan in question.parts)]
    return tuple(dict.fromkeys(result for prose in printed for result in results_in(prose, facts)))
