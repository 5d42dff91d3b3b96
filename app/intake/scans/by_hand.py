"""The teacher's changes to the pile: moving a page, and correcting a reading."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.printed import Copy
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.shapes.shape import MAX_ANSWER_LENGTH
from chainmark.intake import settling
from chainmark.intake.ledger import Ledger
from chainmark.intake.scans.pile import Pile
from chainmark.roster.names import clean
from chainmark.store.paper import ScannedPage
from chainmark.store.printings import Printings
from chainmark.store.records import Assigned, Records, Submission


class Placing(Struct, frozen=True):
    """Where a scanned page belongs: in the script with that number, or else with that student."""

    page: int
    role: Literal["page", "extra", "aside"]
    student: str = ""
    script: int = 0
    number: int = 0
    """Its printed page number, if its codes did not say."""


def _scripts_of(ledger: Ledger, student: str) -> tuple[str, list[int]]:
    """Return a student's label and the numbers of their scripts on paper. With no class list, they may be new."""
    if not ledger.assignment.students and clean(student) and not ledger.find(student):
        return clean(student), []
    account = settling.one_student(ledger, student)
    return account.student.label, [entry.number for entry in account.counted if entry.submission.token]


def _own_copy(label: str, printings: Printings) -> Copy:
    copy = next((copy for copy in reversed(printings.copies) if copy.student == label), None)
    if copy is None:
        raise ChainmarkError(f"no sheet was printed for {label}, so place another of their pages first")
    return copy


def _script_for(page: ScannedPage, placing: Placing, pile: Pile, ledger: Ledger, printings: Printings) -> int:
    """Return the script to put a page in. One whose codes were read keeps its numbers, so it may need its own."""
    copy = pile.copy_of(page.reading) if placing.role == "page" else None
    if placing.script:
        if not settling.entry_numbered(ledger, placing.script).submission.token:
            raise ChainmarkError(f"submission #{placing.script} is not on paper")
        if copy and pile.copy_behind(placing.script) != copy:
            raise ChainmarkError(
                f"this page is from another sheet than #{placing.script}; give it to a student instead"
            )
        return placing.script
    label, scripts = _scripts_of(ledger, placing.student)
    for script in scripts:
        if copy is None or pile.copy_behind(script) == copy:
            return script
    if placing.role == "extra":
        raise ChainmarkError(f"{label} has no script on paper for this to be more working in")
    script = pile.new_script(copy or _own_copy(label, printings), page)
    pile.records.settlements.append(Assigned(script, label))
    return script


def place(records: Records, placing: Placing, ledger: Ledger, printings: Printings) -> None:
    if not 0 < placing.page <= len(records.pages):
        raise ChainmarkError(f"there is no scanned page {placing.page}; the numbers are in the list of pages")
    page, pile = records.pages[placing.page - 1], Pile(records, ledger.assignment, printings)
    if placing.role == "aside":
        pile.take_out(page)
        page.role = "aside"
        return
    script = _script_for(page, placing, pile, ledger, printings)
    last = len(pile.copy_behind(script).pages)
    follows = page.number if page.script == script and page.number else last
    pile.take_out(page)
    if placing.role == "extra":
        page.role, page.script, page.number = "extra", script, follows
        return
    number = page.reading.number if pile.copy_of(page.reading) else placing.number
    if not 0 < number <= last:
        raise ChainmarkError(f"say which page of the sheet this is, from 1 to {last}")
    pile.join(page, script, number, chosen=True)


def with_reading(submission: Submission, part: str, text: str | None) -> Submission:
    """Return a script with what the teacher reads in one answer or, for None, with the computer's reading again."""
    if text is not None and len(text) > MAX_ANSWER_LENGTH:
        raise ChainmarkError(f"an answer may have up to {MAX_ANSWER_LENGTH:,} characters")
    written = replace(submission.on_paper[part], confirmed=text is not None)
    answers = submission.answers | {part: written.read if text is None else text.strip()}
    return replace(submission, answers=answers, on_paper=submission.on_paper | {part: written})
