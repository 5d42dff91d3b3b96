"""Each student's private feedback: their answer, the points that it earned and lost, and the worked solution."""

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

    @property
    def printed(self) -> str:
        """The answer on one line, in characters that are sure to print: a student's emoji must not stop a PDF."""
        line = " ; ".join(" ".join(row.split()) for row in self.typed.splitlines() if row.strip())
        return _UNPRINTABLE.sub("?", respell(line) if _UNPRINTABLE.search(line) else line)


class FeedbackSheet(Struct, frozen=True):
    name: str
    code: str
    version: None
    score: str
    notice: str
    questions: list[QuestionView]
    results: dict[str, Result]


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


def _result(part: MarkedPart, view: PartView, policy: Policy, language: Language) -> Result:
    mark, score = part.mark, ""
    if mark.outcome is Outcome.REVIEW:
        score = language.phrase("Not marked yet.")
    elif mark.available:
        score = f"{language.decimal(f'{mark.earned:g}')} / {mark.available}."
    quoted = part.typed if len(part.typed) <= _LONGEST_QUOTE else f"{part.typed[:_LONGEST_QUOTE]}..."
    if not _worth_quoting(part):
        quoted = ""
    told = f"{advice(mistake_in(part), language, policy)} {part.comment}".strip()
    return Result(quoted, mark.outcome, score, told, _point_results(mark, view, language))


def total_of(script: Script, language: Language) -> tuple[str, str]:
    """Return a student's total, and a notice if it is provisional."""
    earned = language.decimal(f"{script.earned:g}")
    score = language.phrase("{earned} out of {available}.", earned=earned, available=script.available)
    if script.status == "provisional":
        return score, language.phrase("This total is provisional: your teacher has some answers still to look at.")
    return score, ""


def _sheet(views: Views, script: Script) -> FeedbackSheet:
    questions = []
    counted = [part for part in script.parts if part.mark.reason != "not_set"]
    for (question, variant), parts in groupby(counted, key=lambda part: (part.question, part.variant)):
        view = views.question(question, variant, True)
        questions.append(replace(view, parts=tuple(view.parts[part.index] for part in parts)))
    language = views.assignment.language
    shown = {view.name: view for question in questions for view in question.parts}
    results = {}
    for part in counted:
        policy = views.assignment.questions[part.question].policies[part.index]
        results[part.name] = _result(part, shown[part.name], policy, language)
    score, notice = total_of(script, language)
    code = script.sheet or language.phrase("online")
    return FeedbackSheet(script.student.label, code, None, score, notice, questions, results)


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
