"""Works out which of one student's answers stand, part by part."""

from collections.abc import Container

from msgspec import Struct

from chainmark.intake.entries import Entry, was_kept
from chainmark.store.paper import OnPaper
from chainmark.store.records import AsQuizzed


class Given(Struct, frozen=True, gc=False):
    """One answer to one part, with where it came from."""

    text: str
    sheet: int
    quizzed: AsQuizzed | None
    number: int
    batch: int
    by_student: bool
    paper: OnPaper | None

    @property
    def content(self) -> tuple[str, int, AsQuizzed | None, OnPaper | None]:
        """Two scripts on paper are never one answer, however alike they read."""
        return self.text, self.sheet, self.quizzed, self.paper


Standing = dict[str, list[Given]]
"""For each part that a student was asked, the different answers that stand. Of several, the teacher must choose."""


class Merged(Struct):
    standing: Standing = {}
    clashes: dict[str, set[int]] = {}
    """The parts with several answers, and the numbers of the submissions that give them."""
    overruled: dict[str, set[int]] = {}
    """The same for the parts in which the teacher's later table replaced an answer."""

    @property
    def clashing(self) -> set[int]:
        return set[int]().union(*self.clashes.values())


def _rivals(first: Entry, second: Entry) -> bool:
    """Whether two submissions are whole attempts at the same work, so that a blank in one contradicts the other."""
    if first.submission.by_student != second.submission.by_student or was_kept("repeated", [first, second]):
        return False
    if first.submission.by_student:
        return True
    return first.overlaps(second) and max(first.since.values()) == max(second.since.values())


def _given(entry: Entry, part: str, batch: int) -> Given:
    assert entry.sheet is not None
    submission = entry.submission
    text = submission.answers[part] if part in entry.filled else ""
    quizzed, paper = submission.quizzed.get(part), submission.on_paper.get(part)
    return Given(text, entry.sheet, quizzed, entry.number, batch, submission.by_student, paper)


def _met(entry: Entry, part: str) -> bool:
    """Whether a submission answers a part, or shows that the student had it before them."""
    return part in entry.filled or part in entry.submission.quizzed or part in entry.submission.on_paper


def _offers(part: str, asked: list[Entry], teacher_marks: bool) -> list[Given]:
    """Return each answer to a part, and each blank that contradicts one."""
    answered = [entry for entry in asked if _met(entry, part)]
    if teacher_marks:  # their mark takes the place of what the student wrote, in whichever hand-in counts
        theirs = [entry for entry in answered if not entry.submission.by_student]
        answered = theirs or [entry for entry in answered if not any(entry.lost.values())]
    offers = [_given(entry, part, entry.since.get(part, entry.submission.batch)) for entry in answered]
    if teacher_marks or len(answered) == len(asked):
        return offers
    for entry in asked:
        if entry not in answered and any(_rivals(entry, other) for other in answered):
            offers.append(_given(entry, part, max(entry.since.values(), default=entry.submission.batch)))
    return sorted(offers, key=lambda given: given.number)


def merge(entries: list[Entry], teacher_marked: Container[str]) -> Merged:
    """Combine the submissions that count. An answer in a teacher's table replaces those of earlier batches."""
    asked: dict[str, list[Entry]] = {}
    for entry in entries:
        for part in entry.submission.answers:
            asked.setdefault(part, [])
            if part not in entry.lost:
                asked[part].append(entry)
    merged = Merged()
    for part, those_asked in asked.items():
        offers = merged.standing[part] = _offers(part, those_asked, part in teacher_marked)
        if len(offers) < 2:
            continue
        latest = max((given.batch for given in offers if not given.by_student), default=0)
        current = [given for given in offers if given.batch >= latest]
        different = merged.standing[part] = list({given.content: given for given in current}.values())
        if len(different) > 1:
            merged.clashes[part] = {given.number for given in current}
        if len({given.content for given in offers}) > len(different):
            merged.overruled[part] = {given.number for given in offers}
    return merged
