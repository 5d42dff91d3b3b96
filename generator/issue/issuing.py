"""Turns a bank and a class into the record of an assignment, and extends or rewords that record."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import count

from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.issue.answerable import check_answerable
from chainmark.generator.issue.assignment import Assignment, SetQuestion, Sheet, Variant
from chainmark.generator.issue.drift import written_key
from chainmark.generator.issue.sheet_wording import shown_results, wording_for
from chainmark.generator.parallel import run_jobs
from chainmark.generator.progress import Track
from chainmark.generator.variants.deal import Dealer
from chainmark.generator.variants.randomness import Stream, digest
from chainmark.generator.variants.vet import Candidate
from chainmark.grader.maths.numbers import transpose
from chainmark.grader.maths.tolerance import Tolerance

_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # nothing that is misread as another character
SHEET_CODE = rf"MK-[{_ALPHABET}]{{4}}"


def _code(length: int, *words: object) -> str:
    number = digest(*words)
    return "".join(_ALPHABET[number // len(_ALPHABET) ** place % len(_ALPHABET)] for place in range(length))


def identifier(*words: object) -> str:
    return _code(8, *words)


def sheet_code(assignment: Assignment, owner: str, taken: set[str]) -> str:
    """Return a code that is not `taken`, and add it to those that are."""
    offered = ("MK-" + _code(4, assignment.id, owner, attempt) for attempt in count())
    code = next(code for code in offered if code not in taken)
    taken.add(code)
    return code


def set_question(question: Question) -> SetQuestion:
    """Return the record of a question, with no variants yet."""
    check_answerable(question)
    policies = tuple(part.policy for part in question.parts)
    return SetQuestion(
        question.position, question.title, question.skills, question.difficulty, question.stories, policies, []
    )


def freeze(question: Question, record: SetQuestion, draw: Candidate, usual: Tolerance) -> Variant:
    facts = draw.facts
    parts = zip(draw.parts, record.policies, strict=True)
    keys = tuple(written_key(kind, facts, policy, kind.solve(facts)) for kind, policy in parts)
    return Variant(
        story=question.stories.index(facts.story),
        T=facts.chain.T,
        start=facts.start,
        population=facts.population,
        counted=facts.counted,
        parts=draw.parts,
        keys=keys,
        wording=wording_for(question, draw, record.policies, usual),
        walk=facts.walk,
        lettering=facts.lettering,
        numbers=dict(facts.numbers),
        shown=shown_results(question, facts),
        second=(facts.second.chain.T, facts.second.after) if facts.second else None,
    )


def start_assignment(
    bank: Bank, questions: Sequence[Question], seed: str, versions: int | None, *whose: object
) -> Assignment:
    """Return an assignment with no sheets yet. `whose` tells it from others that share its bank and seed."""
    return Assignment(
        id=identifier(seed, bank.text, [question.position for question in questions], versions, *whose),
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
        sheets[owner] = Sheet(sheet_code(assignment, owner, codes), places)
    assignment.sheets += [sheets[owner] for owner in owners]


def reuse_notes(assignment: Assignment) -> list[str]:
    notes = []
    for index, question in enumerate(assignment.questions):
        if question.dropped or assignment.follows:
            continue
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
