"""Reads Moodle's Responses report and Canvas's Student Analysis, finding each student's variant by its code."""

import re
from collections.abc import Iterator
from string import ascii_lowercase

from chainmark.generator.issue.assignment import Assignment, Student, part_name
from chainmark.generator.issue.issuing import SHEET_CODE
from chainmark.generator.lms.canvas import for_canvas
from chainmark.generator.lms.layout import Asked, QuizLayout
from chainmark.generator.lms.quiz import quiz_item
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.patterns import deferred
from chainmark.intake.answer_tables import part_headings
from chainmark.roster.names import Identities, clean
from chainmark.store.records import AsQuizzed, Submission
from chainmark.tables.spreadsheets import HeadedRows, heading

_VARIANT = deferred(rf"\b[^\W\d]{{1,20}}\s+({SHEET_CODE})-(\d+)([a-z])?\b")  # "Variant MK-7Q2A-1", in any language
# Moodle numbers each blank in the student's own language: "part 1:", "partie 1 :", "子问题 1：", "1. zatia:".
_FIRST_BLANK = deferred(r"([^\d;:：]{0,40})1([^\d;:：]{0,40}[:：])")
_UNFINISHED = ("in progress", "overdue", "never submitted")


def is_canvas(table: HeadedRows) -> bool:
    return table.column("n correct", "numberofcorrect") is not None or any(map(_VARIANT.search, table.header))


def is_moodle(table: HeadedRows) -> bool:
    cells = [cell for _, row in table.rows[:20] for cell in row[5:]]
    if table.column("response 1") is not None or any(map(_VARIANT.match, cells)):
        return True
    return not part_headings(table.header) and any(map(_FIRST_BLANK.match, cells))


class Quizzes:
    """Finds the variant that a code in a download stands for, and how the quiz asked for its parts."""

    def __init__(self, assignment: Assignment, layouts: dict[str, QuizLayout]) -> None:
        self.assignment, self.layouts = assignment, layouts
        self.sheets = {sheet.code: sheet for sheet in assignment.sheets}

    def asked(self, lms: str, question: int, place: int) -> list[Asked]:
        variants = self.layouts.setdefault(lms, {}).setdefault(question, {})
        if place not in variants:  # it was exported from a copy of the folder, or before layouts were stored
            parts = quiz_item("", self.assignment.questions[question], place).parts
            if lms == "canvas":
                parts = tuple(filter(None, map(for_canvas, parts)))
            variants[place] = [part.asked for part in parts]
        return variants[place]

    def find(self, code: re.Match[str]) -> tuple[int, int] | None:
        question = int(code[2]) - 1
        sheet = self.sheets.get(code[1])
        return (question, sheet.variants[question]) if sheet and 0 <= question < len(sheet.variants) else None


def _not_ours(submission: Submission, code: re.Match[str]) -> None:
    submission.problem, submission.foreign = f"it is for another assignment: this one has no variant {code[1]}", True


def _enter(submission: Submission, question: int, place: int, part: Asked, entered: list[str]) -> None:
    name = part_name(question, part.index)
    if name in submission.answers:
        submission.problem = f"the quiz sets part {name} twice; put each question into the quiz once"
    cut_off = len(entered) != part.blanks
    submission.answers[name] = "; ".join(entered) if cut_off else part.answer(entered)
    submission.quizzed[name] = AsQuizzed(place, part.tolerance, part.entry, cut_off)


def _blanks(cell: str, expected: int) -> list[str]:
    """Split "part 1: 0.6; part 2: 0.4". Moodle escapes nothing, and drops the rest of a cell after a typed "<"."""
    first = _FIRST_BLANK.match(cell)
    if not first:
        return [""] * expected if cell in ("", "-") else []
    found: list[str] = []
    rest = cell[first.end() :]
    for number in range(2, expected + 1):
        entered, separator, rest = rest.partition(f"; {first[1]}{number}{first[2]}")
        if not separator:
            return found  # the last one shown may itself have been cut short
        found.append(entered.strip())
    return [*found, rest.strip()]


def _moodle_student(cells: list[str], identities: Identities) -> Student:
    student = identities.student(cells)
    # In every language the report opens with the last and first names, and the email is the cell with an @.
    email = student.email if "@" in student.email else next((c for c in cells[2:8] if re.fullmatch(r"\S+@\S+", c)), "")
    return Student(student.name or clean(f"{cells[1]} {cells[0]}"), student.id, email or student.email)


def read_moodle(table: HeadedRows, quizzes: Quizzes, source: str) -> Iterator[Submission]:
    asked = sorted(
        {column for _, cells in table.rows for column, cell in enumerate(cells[:-1]) if _VARIANT.match(cell)}
    )
    if not asked and table.column("question 1") is not None:
        raise ChainmarkError(
            f"{table.name}: no question in it has a Chainmark variant code; check that it is the right quiz"
        )
    if not asked:
        raise ChainmarkError(
            f"{table.name}: this download does not say which variant each student had. In Moodle's Responses"
            ' report, tick "question text" under Display options, press "Show report", and download it again'
        )
    if any(heading(table.header[column + 1]).startswith(("question", "right answer")) for column in asked):
        raise ChainmarkError(
            f'{table.name}: it holds no answers. Tick "response" under Display options, and download it again'
        )
    identities, status = Identities(table), table.column("status", "state")
    for line, cells in table.rows:
        codes = [(code, cells[column + 1]) for column in asked if (code := _VARIANT.match(cells[column]))]
        if not codes and not any(cells[1:3]):
            continue  # a row of averages
        submission = Submission(source, line, _moodle_student(cells, identities), by_student=True)
        state = "" if status is None else cells[status].lower()
        # In any language, an attempt that was not submitted has a dash for its grade.
        if state in _UNFINISHED or (state != "finished" and cells[asked[0] - 1] == "-"):
            submission.problem = f"the attempt is not finished ({state or 'in progress'})"
            codes = []
        for code, response in codes:
            if (found := quizzes.find(code)) is None:
                _not_ours(submission, code)
                continue
            parts = quizzes.asked("moodle", *found)
            entered = _blanks(response, sum(part.blanks for part in parts))
            for part in parts:
                _enter(submission, *found, part, entered[: part.blanks])
                entered = entered[part.blanks :]
            if response not in ("", "-") and not _FIRST_BLANK.match(response):  # let the teacher see what it says
                submission.answers |= {part_name(found[0], part.index): response for part in parts}
        yield submission


def _canvas_blanks(cell: str, part: Asked) -> list[str]:
    entered = re.split(r"(?<!\\),", cell) if part.blanks > 1 else [cell]
    return [text.replace("\\,", ",").strip() for text in entered] if cell else [""] * part.blanks


def read_canvas(table: HeadedRows, quizzes: Quizzes, source: str) -> Iterator[Submission]:
    asked = [(column, code) for column, text in enumerate(table.header[:-1]) if (code := _VARIANT.search(text))]
    if not asked:
        raise ChainmarkError(
            f"{table.name}: no heading in it has a Chainmark variant code. Download Student Analysis, not Item"
            " Analysis, from the statistics of the quiz that Chainmark exported"
        )
    identities, lms_id = Identities(table), table.column("id")
    identities.columns["id"] = [column for column in identities.columns.get("id", []) if column != lms_id]
    for line, cells in table.rows:
        submission = Submission(source, line, identities.student(cells), by_student=True)
        submission.lms_id = "" if lms_id is None else cells[lms_id]
        # A student who drew a question has points for it, even with no answer.
        for column, code in ((column, code) for column, code in asked if cells[column] or cells[column + 1]):
            found = quizzes.find(code)
            parts = quizzes.asked("canvas", *found) if found else []
            part = next((part for part in parts if ascii_lowercase[part.index] == code[3]), None)
            if found and part:
                _enter(submission, *found, part, _canvas_blanks(cells[column], part))
            else:
                _not_ours(submission, code)
        if not submission.answers and not submission.problem:
            submission.problem = "the attempt holds no answers"
        yield submission
