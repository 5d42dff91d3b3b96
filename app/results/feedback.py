"""Each student's private feedback: their marks and, where they lost any, the points, the advice and the solution."""

import re
import unicodedata
from collections.abc import Collection, Container, Iterator, Sequence
from itertools import groupby
from math import ceil
from pathlib import Path
from string import digits

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.render.engine import advice
from chainmark.generator.render.margin import note
from chainmark.generator.render.printing import SHEETS_TO_A_PDF, Printer, write_stream
from chainmark.generator.render.solution import PointView
from chainmark.generator.render.views import PartView, QuestionView, Views
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.grader.reading.spelling import respell
from chainmark.grader.shapes.shape import Sketch
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language
from chainmark.results.rulings import mistake_in
from chainmark.results.scripts import MarkedPart, Script

_LONGEST_QUOTE = 300
_UNPRINTABLE = re.compile("[^ -~\xa1-\xac\xae-\u017f\u03b1-\u03c9\u2070\u2074-\u2089\u2153-\u215e\u2192\u2212\u2248]")
_GOES_WITHOUT_SAYING = ("correct", "teacher", "row_convention", "column_convention", "rounded_fairly")
"""Beside full marks, their advice only repeats the mark or compares the answer with a solution that is left out."""


class PointResult(Struct, frozen=True):
    earned: bool
    """Whether all of it was."""
    verdict: str
    note: Paragraph | None
    """What earns it. A right answer needs none."""


class Result(Struct, frozen=True):
    typed: str
    outcome: str
    score: str
    advice: str
    points: tuple[PointResult, ...]
    full_marks: bool
    explained: bool
    """Whether it went wrong, and so is worth its prompt and its solution on paper."""
    remark: str
    """As much of the advice as is worth reading without them."""

    @property
    def printed(self) -> str:
        """The answer on one line, in characters that are sure to print: a student's emoji must not stop a PDF."""
        line = " ; ".join(" ".join(row.split()) for row in self.typed.splitlines() if row.strip())
        return _UNPRINTABLE.sub("?", respell(line) if _UNPRINTABLE.search(line) else line)


class QuestionResult(Struct, frozen=True):
    score: str
    full_marks: bool
    explained: bool
    """Whether any of its parts is."""


class FeedbackSheet(Struct, frozen=True):
    name: str
    code: str
    version: None
    score: str
    notice: str
    questions: list[QuestionView]
    results: dict[str, Result]
    summaries: dict[str, QuestionResult]
    """By the name of the first part, since a quiz may have set one question on several variants."""
    large_print: bool

    @property
    def explained(self) -> bool:
        return any(summary.explained for summary in self.summaries.values())


def _point_result(point: PointView, earned: float, language: Language) -> PointResult:
    if earned == point.marks:
        return PointResult(True, language.phrase("{point} earned.", point=point.label), point.line)
    verdict = language.phrase("{point} lost.", point=point.label)
    if earned:
        share = language.decimal(f"{earned:g}")
        verdict = language.phrase(
            "{point} earned in part: {share}.", point=point.label, share=f"{share} / {point.marks}"
        )
    return PointResult(False, verdict, note(point, language))


def _point_results(mark: Mark, view: PartView, language: Language) -> tuple[PointResult, ...]:
    if mark.outcome in (Outcome.REVIEW, Outcome.BLANK) or not mark.points or not mark.itemised:
        return ()
    assert view.solution is not None
    points = view.solution.points
    if isinstance(view.form.fields[0], Sketch):  # its answer only refers to the solution's drawing
        points = (*points[:-1], replace(points[-1], shown=None))
    results = (_point_result(point, earned, language) for point, earned in zip(points, mark.points, strict=True))
    if mark.earned == mark.available:
        return tuple(replace(result, note=None) for result in results)
    return tuple(results)


def _worth_quoting(part: MarkedPart) -> bool:
    """What was typed for a drawing is its mark, and a reading that nobody has confirmed may not be what was written."""
    if part.paper:
        return part.paper.confirmed or part.mark.reason == "correct"
    return part.automatic.reason != "teacher"


def _is_pending(mark: Mark) -> bool:
    return mark.outcome is Outcome.REVIEW or mark.reason == "not_received"


def _went_wrong(part: MarkedPart) -> bool:
    if mistake_in(part) == "see_working":  # it is known to be wrong, though its mark is not
        return True
    return not _is_pending(part.mark) and part.mark.earned < part.mark.available


def _fraction(earned: float, available: int, language: Language) -> str:
    return f"{language.decimal(f'{earned:g}')} / {available}"


def _result(part: MarkedPart, view: PartView, policy: Policy, language: Language) -> Result:
    mark, score = part.mark, ""
    if mark.outcome is Outcome.REVIEW:
        score = language.phrase("Not marked yet.")
    elif mark.available:
        score = f"{_fraction(mark.earned, mark.available, language)}."
    quoted = part.typed if len(part.typed) <= _LONGEST_QUOTE else f"{part.typed[:_LONGEST_QUOTE]}..."
    if not _worth_quoting(part):
        quoted = ""
    reason = mistake_in(part)
    told = f"{advice(reason, language, policy)} {part.comment}".strip()
    full_marks = not _is_pending(mark) and 0 < mark.available == mark.earned
    remark = part.comment if full_marks and reason in _GOES_WITHOUT_SAYING else told
    points = _point_results(mark, view, language)
    return Result(quoted, mark.outcome, score, told, points, full_marks, _went_wrong(part), remark)


def _summary(parts: Sequence[MarkedPart], language: Language) -> QuestionResult:
    earned, available = sum(part.mark.earned for part in parts), sum(part.mark.available for part in parts)
    score, explained = _fraction(earned, available, language), any(map(_went_wrong, parts))
    if any(_is_pending(part.mark) for part in parts):
        return QuestionResult(language.phrase("{score} so far.", score=score), False, explained)
    if not available:
        return QuestionResult(language.phrase("Not counted."), False, explained)
    if earned < available:
        return QuestionResult(f"{score}.", False, explained)
    return QuestionResult(language.phrase("{score}. Full marks.", score=score), True, explained)


def total_of(script: Script, language: Language) -> tuple[str, str]:
    """Return a student's total, and a notice if it is provisional."""
    earned = language.decimal(f"{script.earned:g}")
    score = language.phrase("{earned} out of {available}.", earned=earned, available=script.available)
    if script.status == "provisional":
        return score, language.phrase("This total is provisional: your teacher has some answers still to look at.")
    return score, ""


def _sheet(views: Views, script: Script) -> FeedbackSheet:
    student, language = script.student, views.assignment.language
    questions, summaries = [], {}
    counted = [part for part in script.parts if part.mark.reason != "not_set"]
    for (question, variant), run in groupby(counted, key=lambda part: (part.question, part.variant)):
        view = views.as_printed(question, variant, solved=True, large_print=student.large_print)
        parts = list(run)
        summaries[parts[0].name] = _summary(parts, language)
        questions.append(replace(view, parts=tuple(view.parts[part.index] for part in parts)))
    shown = {view.name: view for question in questions for view in question.parts}
    results = {}
    for part in counted:
        policy = views.assignment.questions[part.question].policies[part.index]
        results[part.name] = _result(part, shown[part.name], policy, language)
    score, notice = total_of(script, language)
    code = script.sheet or language.phrase("online")
    return FeedbackSheet(student.label, code, None, score, notice, questions, results, summaries, student.large_print)


def file_stem(place: int, label: str) -> str:
    """Name a student's file safely on every system. The number keeps apart names that reduce to the same."""
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in label)
    return "-".join([f"{place + 1:02}", *letters[:50].split()])


def file_name(place: int, label: str) -> str:
    return f"{file_stem(place, label)}.html"


def feedback_files(folder: Path, labels: Collection[str]) -> Iterator[str]:
    """Yield the names that feedback for these students would have, which a teacher's copies of it do not."""
    yield "feedback.pdf"
    for volume in range(2, ceil(len(labels) / SHEETS_TO_A_PDF) + 1):
        yield f"feedback-{volume}.pdf"
    endings = {file_name(0, label).lstrip(digits) for label in labels}
    for path in folder.glob("feedback/[0-9]*.html"):
        if path.name.lstrip(digits) in endings:
            yield f"feedback/{path.name}"


def write_feedback(
    folder: Path,
    printer: Printer,
    scripts: Sequence[Script],
    formats: Sequence[str],
    *,
    only: Container[str] | None = None,
) -> None:
    """Write the class's PDF and each student's page. `only` limits the pages to the students with those labels."""
    handed_in = [(place, script) for place, script in enumerate(scripts) if script.parts]
    if "pdf" in formats:
        sheets = (_sheet(printer.views, script) for _, script in handed_in)
        printer.document(folder / "feedback", "feedback", "pdf", sheets, len(handed_in))
    if "html" in formats:
        wanted = [(place, script) for place, script in handed_in if only is None or script.student.label in only]
        for place, script in printer.track(wanted, len(wanted), "Writing feedback"):
            page = printer.stream("html", "html/feedback.html.j2", sheets=[_sheet(printer.views, script)])
            write_stream(folder / "feedback" / file_name(place, script.student.label), page)
