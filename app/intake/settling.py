"""Turns the teacher's answers into settlements, describes them, and undoes them."""

from collections.abc import Sequence
from itertools import count

from chainmark.grader.errors import ChainmarkError, nearest
from chainmark.intake.entries import Entry
from chainmark.intake.ledger import Account, Ledger
from chainmark.intake.matching import Unplaced
from chainmark.intake.queries import Problem
from chainmark.roster.names import clean
from chainmark.store.records import Assigned, Kept, Preferred, Records, Sat, SetAside, Settlement

_KEPT = {
    "repeated": "stand as they are",
    "taken back": "still count",
    "namesakes": "are different students'",
    "blank": "count, though blank",
    "wrong sheet": "stay on that sheet",
    "name written": "are by the student whose name is printed",
    "missing page": "stand without the missing page",
    "retake": "stand without a better picture",
}


def one_student(ledger: Ledger, text: str) -> Account:
    found = [account for account in ledger.find(text) if not account.student.removed]
    if len(found) != 1:
        labels = [account.student.label for account in found or ledger.enrolled[:40]]
        raise ChainmarkError(f'"{text}" does not name one student; {nearest(text, labels)}')
    return found[0]


def entry_numbered(ledger: Ledger, number: int) -> Entry:
    if not 0 < number <= len(ledger.entries) or ledger.entries[number - 1].submission.empty:
        raise ChainmarkError(f"there is no submission #{number}; the numbers are in the list of submissions")
    return ledger.entries[number - 1]


def _markable(entry: Entry, objection: Unplaced | None) -> None:
    if objection:
        raise ChainmarkError(f"submission #{entry.number} cannot be marked: {objection.why}")


def assign(ledger: Ledger, entry: Entry, student: str) -> Settlement:
    _markable(entry, ledger.register.refusal(entry.submission))
    if ledger.assignment.students:
        return Assigned(entry.number, one_student(ledger, student).student.label)
    if not clean(student):
        raise ChainmarkError("type the name of the student")
    return Assigned(entry.number, clean(student))


def change_sheet(ledger: Ledger, entry: Entry, text: str) -> Settlement:
    _markable(entry, ledger.register.refusal(entry.submission))
    if entry.submission.quizzed:
        raise ChainmarkError(f"submission #{entry.number} is from an LMS, which says itself which variants it set")
    sheet = ledger.register.sheet(text)
    if not isinstance(sheet, int):
        example = ledger.assignment.sheets[0].code
        raise ChainmarkError(f'"{text}" is not a sheet of this assignment; give its code, such as {example}')
    return Sat(entry.number, sheet)


def set_aside(ledger: Ledger, entry: Entry) -> Settlement:
    earlier = [each.number for each in ledger.entries if each.replaced_by and each.latest() is entry]
    return SetAside(entry.number, tuple(earlier))


def prefer(ledger: Ledger, entry: Entry) -> Settlement:
    """Make a submission count exactly, over those that it clashes with or, if none do, all that answer its parts."""
    _markable(entry, entry.unplaced)
    account = ledger.account_of.get(entry)
    if account is None:
        raise ChainmarkError(f"submission #{entry.number} was replaced by #{entry.latest().number}; settle that one")
    clashing = account.merged.clashing
    others = [each for each in account.entries if each is not entry and not each.set_aside]
    if entry.number in clashing:
        rivals = [each for each in others if each.number in clashing]
    else:
        rivals = [each for each in others if _competes(each, entry, ledger)]
    parts = [part for part in entry.submission.answers if part not in ledger.teacher_marked]
    only_students = all(each.submission.by_student for each in rivals)
    if entry.submission.typed_by_teacher or only_students:
        parts += [part for part in entry.filled if part in ledger.teacher_marked]
    return Preferred(entry.number, tuple(each.number for each in rivals), tuple(parts))


def _competes(other: Entry, chosen: Entry, ledger: Ledger) -> bool:
    if other.submission.by_student and chosen.submission.by_student:
        return True
    gap = ledger.gaps.get(other)
    return other.overlaps(chosen) or bool(gap and gap.later and gap.later.latest() is chosen)


def _apart(ledger: Ledger, label: str, number: int) -> Settlement:
    """Give a submission to a new student of the same name."""
    labels = (f"{label} ({place})" for place in count(2))
    return Assigned(number, next(each for each in labels if not ledger.find(each)))


def keep(ledger: Ledger, problems: Sequence[Problem], entry: Entry, batch: int) -> Settlement:
    """Answer the first query about a submission by leaving things as they are, or namesakes apart."""
    for problem in problems:
        numbers = [number for number, _ in problem.submissions]
        if problem.keepable and entry.number in numbers:
            if problem.keepable == "namesakes" and len(problem.holds) == 1:
                return _apart(ledger, problem.holds[0], numbers[-1])
            numbers.remove(entry.number)
            return Kept(entry.number, tuple(numbers), problem.keepable, batch)
    raise ChainmarkError(f"nothing about submission #{entry.number} is settled by keeping it as it is")


def _others(settlement: Settlement) -> tuple[int, ...]:
    match settlement:
        case Preferred(over=others) | Kept(others=others) | SetAside(earlier=others):
            return others
    return ()


def undo(records: Records, number: int) -> None:
    """Take back the latest settlement of a submission or, failing that, the latest that involves it."""
    latest_first = list(enumerate(records.settlements))[::-1]
    own = [index for index, each in latest_first if each.submission == number]
    found = own or [index for index, each in latest_first if number in _others(each)]
    if not found:
        raise ChainmarkError(f"you have settled nothing about submission #{number}, so there is nothing to undo")
    del records.settlements[found[0]]


def _numbers(numbers: Sequence[int]) -> str:
    return ", ".join(f"#{number}" for number in sorted(numbers))


def _describe(settlement: Settlement, ledger: Ledger) -> str:
    submission = ledger.entries[settlement.submission - 1].submission
    it = f"#{settlement.submission} ({submission.who or 'no name'}, {submission.where})"
    match settlement:
        case Assigned(student=student):
            return f"{it} is from {student}"
        case Sat(sheet=sheet):
            return f"{it} answers the sheet {ledger.assignment.sheets[sheet].code}"
        case SetAside(parts=parts):
            return f"{it} is set aside in {', '.join(parts)}" if parts else f"{it} is set aside"
        case Preferred(over=over):
            return f"{it} counts, and not {_numbers(over)}" if over else f"{it} counts"
        case Kept(others=others, query=query):
            return f"The answers in {it}{' and ' + _numbers(others) if others else ''} {_KEPT[query]}"


def undoable(ledger: Ledger) -> dict[int, str]:
    """Say, for each submission's number, what undoing it would take back."""
    latest = {settlement.submission: settlement for settlement in ledger.settlements}
    return {number: _describe(settlement, ledger) for number, settlement in latest.items()}
