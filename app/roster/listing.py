"""Reads the file of a class list as far as it can, and says what the teacher should know or decide."""

from msgspec import Struct

from chainmark.generator.files import is_guessed
from chainmark.generator.issue.assignment import MAX_STUDENTS
from chainmark.grader.errors import ChainmarkError
from chainmark.roster.columns import Guess, Layout, guess
from chainmark.roster.headings import Page, known_headings, read_pages
from chainmark.roster.names import clean
from chainmark.roster.rows import ListedRow, read_entries
from chainmark.tables.spreadsheets import TITLE_ROWS, is_workbook


class Clarification(Struct):
    """What the teacher has decided about a list. The rest is worked out."""

    sheet: int | None = None
    layout: Layout | None = None
    keep: dict[int, bool] = {}
    """Whether the row on each of these lines is a student."""


class NameReading(Struct):
    name: str
    pages: list[Page]
    sheet: int
    layout: Layout
    entries: list[ListedRow]
    question: str
    """If there is one, the entries are only a proposal."""
    notes: list[str]

    @property
    def page(self) -> Page:
        return self.pages[self.sheet]


def no_students(name: str) -> ChainmarkError:
    return ChainmarkError(f"{name}: there are no students in this class list; give one name on each line")


def too_many(name: str, count: int) -> ChainmarkError:
    return ChainmarkError(f"{name}: {count:,} students is over the limit of {MAX_STUDENTS:,}")


def shortened(text: str, most: int = 80) -> str:
    text = clean(text[: 2 * most])
    return text if len(text) <= most else text[: most - 1] + "…"


def _likely_sheets(pages: list[Page]) -> list[int]:
    headed = []
    for index, page in enumerate(pages):
        score, (line, _) = known_headings(page.rows)
        if score and page.below(line):
            headed.append(index)
    return headed or list(range(len(pages)))


def _encoding_note(entries: list[ListedRow]) -> str:
    names = [shortened(entry.student.name) for entry in entries if entry.kept and not entry.student.name.isascii()]
    if not names:
        return ""
    return (
        f"This list is not saved as UTF-8, so check the letters in these names: {'; '.join(names[:40])}."
        ' If any is wrong, save the list as UTF-8 (in Excel, "CSV UTF-8") and use that instead.'
    )


def _titles_note(page: Page, layout: Layout) -> str:
    above = [f'"{shortened(" ".join(cells))}"' for line, cells in page.rows if line < layout.heading]
    return f"Left out, as it is above the headings: {'; '.join(above)}." if above else ""


def read_file(data: bytes, name: str, answer: Clarification) -> NameReading:
    pages = read_pages(data, name)
    if not pages:
        raise no_students(name)
    likely = _likely_sheets(pages)
    if answer.sheet is not None and 0 <= answer.sheet < len(pages):
        likely = [answer.sheet]
    page = pages[likely[0]]
    if len(page.rows) > MAX_STUDENTS + TITLE_ROWS:
        raise too_many(name, len(page.rows))
    found = Guess(answer.layout) if answer.layout else guess(page, name)
    entries = read_entries(page, found.layout)
    for entry in entries:
        if entry.doubt and entry.student.name:
            entry.kept = answer.keep.get(entry.line, entry.kept)
    question = found.question
    if len(likely) > 1:
        question = f"{len(likely)} sheets may hold a class list"
    elif entries and not found.layout.name:
        question = question or "no column is chosen for the names"
    notes = [found.note, _titles_note(page, found.layout)]
    if len(pages) > 1:
        notes.append(f'Only the sheet "{page.grid.sheet}" was read.')
    if not is_workbook(data) and is_guessed(data):
        notes.append(_encoding_note(entries))
    return NameReading(name, pages, likely[0], found.layout, entries, question, [note for note in notes if note])
