"""Turns a bank and a class into the record of an assignment, and extends or rewords that record."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from chainmark.generator.bank.model import Bank, PartPlan, Question
from chainmark.generator.issue.assignment import Assignment, SetQuestion, Sheet, Variant, Wording, encode
from chainmark.generator.issue.drift import written_key
from chainmark.generator.issue.introduction import introduce
from chainmark.generator.parallel import run_jobs
from chainmark.generator.progress import Track
from chainmark.generator.variants.deal import Dealer
from chainmark.generator.variants.randomness import Stream, digest
from chainmark.generator.variants.vet import Candidate, draw_variant
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.marking.marks import Policy
from chainmark.grader.maths.numbers import plain_text, transpose
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.filling import filled
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.algebraic import Formula
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.polynomial import Polynomial
from chainmark.grader.text.accuracy import accuracy_of
from chainmark.grader.text.decimals import localised
from chainmark.grader.text.document import Block, Paragraph, plain
from chainmark.grader.text.markup import join

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # nothing that is misread as another character
_PROMPT_DRAWS = 30
SHEET_CODE = rf"MK-[{_ALPHABET}]{{4}}"


def _code(length: int, *words: object) -> str:
    number = digest(*words)
    return "".join(_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in range(length))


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


def _task(kind: Kind, plan: PartPlan, facts: Facts) -> list[Block]:
    first, *rest = kind.prompt(facts)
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


def _accuracy(kind: Kind, tolerance: Tolerance, facts: Facts, usual: Tolerance) -> str:
    if tolerance == usual:
        return ""
    shape = kind.shape(facts)
    if not isinstance(shape, Formula | Polynomial) and (not isinstance(shape, Numbers) or shape.unit == "whole"):
        return ""
    language = facts.story.language
    if tolerance.rule == "exact":
        return language.phrase("Give your answer exactly, using fractions.")
    return language.phrase("Give your answer {accuracy}.", accuracy=accuracy_of(tolerance, language))


def wording_for(question: Question, draw: Candidate, policies: Sequence[Policy], usual: Tolerance) -> Raw:
    facts, language = question.stated(draw.facts), draw.facts.story.language
    prompts = tuple(
        localised(_task(kind, plan, facts), language) for kind, plan in zip(draw.parts, question.parts, strict=True)
    )
    accuracy = tuple(
        _accuracy(kind, policy.tolerance, facts, usual) for kind, policy in zip(draw.parts, policies, strict=True)
    )
    return Raw(encode(Wording(localised(introduce(question, facts, draw.parts), language), prompts, accuracy)))


def check_prompts(question: Question) -> None:
    """Refuse an author's prompt that stays the same while what is really asked changes."""
    reworded = [index for index, plan in enumerate(question.parts) if plan.prompt and not plan.kind.worded_by_author]
    if not reworded:
        return
    rng = Stream("prompts")
    asked: dict[tuple[int, Block], Block] = {}
    for _ in range(_PROMPT_DRAWS):
        draw = draw_variant(question, rng)
        if not isinstance(draw, Candidate):
            continue
        facts = question.stated(replace(draw.facts, story=question.stories[0]))
        for index in reworded:
            kind, plan = draw.parts[index], question.parts[index]
            own, usual = _task(kind, plan, facts)[0], kind.prompt(facts)[0]
            names = ", ".join(f"{{{name}}}" for name in (*plan.kind.placeholders(), "task"))
            if asked.setdefault((index, own), usual) != usual:
                problem = "leaves out something that differs between students"
            elif isinstance(own, Paragraph) and (unknown := re.search(r"\{\w+\}", plain(own))):
                problem = f"has {unknown[0]}, which stands for nothing"
            else:
                continue
            raise ChainmarkError(f"{plan.where}: this prompt {problem}; it can use {names}")


def set_question(question: Question) -> SetQuestion:
    """Return the record of a question, with no variants yet."""
    check_prompts(question)
    policies = tuple(part.policy for part in question.parts)
    return SetQuestion(
        question.position, question.title, question.skills, question.difficulty, question.stories, policies, []
    )


def freeze(question: Question, record: SetQuestion, draw: Candidate, usual: Tolerance) -> Variant:
    facts = draw.facts
    parts = zip(draw.parts, record.policies, strict=True)
    keys = tuple(written_key(kind, facts, policy, kind.solve(facts)) for kind, policy in parts)
    story = question.stories.index(facts.story)
    wording = wording_for(question, draw, record.policies, usual)
    return Variant(
        story,
        facts.chain.T,
        facts.start,
        facts.population,
        facts.counted,
        draw.parts,
        keys,
        wording,
        dict(facts.numbers),
    )


def start_assignment(
    bank: Bank, questions: Sequence[Question], seed: str, versions: int | None, *whose: object
) -> Assignment:
    """Return an assignment with no sheets yet. `whose` tells it from others that share its bank and seed."""
    return Assignment(
        id=_code(8, seed, bank.text, [question.position for question in questions], versions, *whose),
        title=bank.title,
        instructions=bank.instructions,
        tolerance=bank.tolerance,
        by_rows=bank.by_rows,
        seed=seed,
        versions=versions,
        bank=bank.text,
        students=[],
        sheets=[],
        questions=[set_question(question) for question in questions],
    )


def _deal_question(
    question: Question,
    record: SetQuestion,
    uses: Counter[int],
    seed: str,
    owners: list[str],
    usual: Tolerance,
    track: Track,
) -> tuple[list[Variant], list[int]]:
    """Return a question's new variants, and each owner's place among all its variants."""
    dealer = Dealer(question, [(Candidate(record.facts(v), v.parts), uses[i]) for i, v in enumerate(record.variants)])
    variants, places = [], []
    for owner in track(owners, len(owners), f"Dealing {record.title}"):
        place, draw = dealer.deal(Stream(seed, record.position, owner))
        if draw:
            variants.append(freeze(question, record, draw, usual))
        places.append(place)
    return variants, places


def deal_sheets(assignment: Assignment, bank: Bank, owners: Sequence[str], track: Track) -> None:
    """Add a sheet for each owner. The order of the owners makes no difference to who gets what."""
    in_turn = sorted(owners)
    jobs = []
    for index, record in enumerate(assignment.questions):
        uses = Counter(sheet.variants[index] for sheet in assignment.sheets)
        question = bank.questions[record.position]
        jobs.append(partial(_deal_question, question, record, uses, assignment.seed, in_turn, assignment.tolerance))
    dealt = run_jobs(jobs, len(owners), track)
    for record, (variants, _) in zip(assignment.questions, dealt, strict=True):
        record.variants += variants
    codes = {sheet.code for sheet in assignment.sheets}
    sheets = {}
    for owner, places in zip(in_turn, transpose(places for _, places in dealt), strict=True):
        offered = ("MK-" + _code(4, assignment.id, owner, attempt) for attempt in count())
        code = next(code for code in offered if code not in codes)
        codes.add(code)
        sheets[owner] = Sheet(code, places)
    assignment.sheets += [sheets[owner] for owner in owners]


def reuse_notes(assignment: Assignment) -> list[str]:
    notes = []
    for index in range(len(assignment.questions)):
        uses = Counter(sheet.variants[index] for sheet in assignment.sheets).values()
        if len(uses) == 1 < len(assignment.sheets):
            notes.append(f"Question {index + 1} has only 1 variant, so it is the same on every sheet.")
        elif max(uses) > 1:
            times = " or ".join(map(str, sorted({min(uses), max(uses)})))
            notes.append(
                f"Question {index + 1} has only {len(uses)} fair variants, so each is reused: it is on {times} sheets."
                " Wider ranges or a finer grid would give more."
            )
    return notes
