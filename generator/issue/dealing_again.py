"""Deals a follow-up: for each student, some of an earlier assignment's questions with numbers that are new."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.bank.model import Question
from chainmark.generator.issue.assignment import Assignment, SetQuestion, Sheet, Student, Variant
from chainmark.generator.issue.issuing import freeze, identifier, sheet_code
from chainmark.generator.issue.rewording import current_bank
from chainmark.generator.progress import Track
from chainmark.generator.variants.deal import Dealer
from chainmark.generator.variants.randomness import Stream
from chainmark.generator.variants.vet import Candidate, identity
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.text.document import Paragraph

_MOST_REDEALT = 20


class Retry(Struct, frozen=True):
    """What one student is to do again."""

    student: Student
    met: Mapping[int, int]
    """The place of the variant that they had, by that of its question."""
    hints: Mapping[int, tuple[Paragraph | None, ...]]
    """By the place of each question that they are to do."""


class _Pool:
    """One question's variants. Those of the earlier assignment are used again only when no new one is left."""

    def __init__(self, question: Question, record: SetQuestion, usual: Tolerance) -> None:
        self._question, self._record, self._usual = question, record, usual
        self._variants = list(record.variants)
        self._dealer = Dealer(question, [(self._candidate(variant), 1) for variant in record.variants])

    def _candidate(self, variant: Variant) -> Candidate:
        return Candidate(self._record.facts(variant), variant.parts)

    def _same(self, first: int, second: int) -> bool:
        one, other = (identity(self._question, self._candidate(self._variants[place])) for place in (first, second))
        return one == other

    def other_than(self, met: int, rng: Stream) -> Variant | None:
        for _ in range(_MOST_REDEALT):
            place, draw = self._dealer.deal(rng)
            if draw:
                self._variants.append(freeze(self._question, self._record, draw, self._usual))
            if not self._same(place, met):
                return self._variants[place]
        return None


def _dealt_again(
    earlier: Assignment, index: int, question: Question, retries: Sequence[Retry], seed: str
) -> tuple[SetQuestion, bool]:
    """Return a question with a variant for each of these students in turn, and whether all have new numbers."""
    record = earlier.questions[index]
    if not retries:
        return replace(record, variants=record.variants[:1], dropped=True), True
    pool, variants, all_new = _Pool(question, record, earlier.tolerance), [], True
    for retry in retries:
        met = retry.met[index]
        variant = pool.other_than(met, Stream(seed, record.position, retry.student.label))
        all_new = all_new and variant is not None
        variants.append(replace(variant or record.variants[met], hints=retry.hints[index]))
    return replace(record, variants=variants), all_new


def _sheets(assignment: Assignment, retries: Sequence[Retry]) -> list[Sheet]:
    places = range(len(assignment.questions))
    dealt, codes, sheets = [0 for _ in places], set[str](), []
    for retry in retries:
        variants = tuple(dealt[index] if index in retry.hints else 0 for index in places)
        for index in retry.hints:
            dealt[index] += 1
        left_out = tuple(index for index in places if index not in retry.hints)
        sheets.append(Sheet(sheet_code(assignment, retry.student.label, codes), variants, left_out))
    return sheets


def deal_follow_up(
    earlier: Assignment, retries: Sequence[Retry], seed: str, track: Track
) -> tuple[Assignment, list[str]]:
    """Return the follow-up, whose questions keep their numbers, and notes for the teacher."""
    bank, language, questions, notes = current_bank(earlier), earlier.language, [], []
    for index, record in enumerate(track(earlier.questions, len(earlier.questions), "Dealing")):
        again = [retry for retry in retries if index in retry.hints]
        question, all_new = _dealt_again(earlier, index, bank.questions[record.position], again, seed)
        questions.append(question)
        if not all_new:
            notes.append(f"Question {index + 1} has fixed numbers, so it is set again as it was.")
    assignment = replace(
        earlier,
        id=identifier(seed, earlier.id, [(retry.student.label, list(retry.hints)) for retry in retries]),
        title=earlier.title if earlier.follows else language.phrase("{title} (follow-up)", title=earlier.title),
        instructions=language.phrase(
            "Try these questions with new numbers. Where you lost marks before, there is a hint."
        ),
        seed=seed,
        versions=None,
        follows=earlier.id,
        questions=questions,
        students=[replace(retry.student, sheet=place) for place, retry in enumerate(retries)],
        additions=(),
    )
    assignment.sheets = _sheets(assignment, retries)
    return assignment, notes
