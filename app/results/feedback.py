"""Each student's private feedback: their answer, the mistake in it, and the worked solution."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from math import ceil
from pathlib import Path
from string import digits

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.render.engine import advice
from chainmark.generator.render.printing import SHEETS_TO_A_PDF, Printer, write_stream
from chainmark.generator.render.views import QuestionView, Views
from chainmark.grader.marking.marks import Outcome
from chainmark.grader.reading.spelling import respell
from chainmark.grader.text.language import Language
from chainmark.results.scripts import MarkedPart, Script

_LONGEST_QUOTE = 300
_UNPRINTABLE = re.compile("[^ -~\xa1-\xac\xae-\u017f\u03b1-\u03c9\u2070\u2074-\u2089\u2153-\u215e\u2192\u2212\u2248]")


class Result(Struct, frozen=True):
    typed: str
    outcome: str
    score: str
    advice: str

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


def _result(part: MarkedPart, language: Language) -> Result:
    mark, score = part.mark, ""
    if mark.outcome is Outcome.REVIEW:
        score = language.phrase("Not marked yet.")
    elif mark.available:
        score = f"{language.decimal(f'{mark.earned:g}')} / {mark.available}."
    quoted = part.typed if len(part.typed) <= _LONGEST_QUOTE else f"{part.typed[:_LONGEST_QUOTE]}..."
    return Result(quoted, mark.outcome, score, f"{advice(mark.reason, language)} {part.comment}".strip())


def _sheet(views: Views, script: Script) -> FeedbackSheet:
    questions = []
    counted = [part for part in script.parts if part.mark.reason != "not_set"]
    for (question, variant), parts in groupby(counted, key=lambda part: (part.question, part.variant)):
        view = views.question(question, variant, True)
        questions.append(replace(view, parts=tuple(view.parts[part.index] for part in parts)))
    language, notice = views.assignment.language, ""
    if script.status == "provisional":
        notice = language.phrase("This total is provisional: your teacher has some answers still to look at.")
    results = {part.name: _result(part, language) for part in counted}
    earned = language.decimal(f"{script.earned:g}")
    score = language.phrase("{earned} out of {available}.", earned=earned, available=script.available)
    code = script.sheet or language.phrase("online")
    return FeedbackSheet(script.student.label, code, None, score, notice, questions, results)


def file_name(place: int, label: str) -> str:
    """Name a student's file safely on every system. The number keeps apart names that reduce to the same."""
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in label)
    return "-".join([f"{place + 1:02}", *letters[:50].split()]) + ".html"


def feedback_files(folder: Path, labels: Collection[str]) -> Iterator[str]:
    """Yield the names that feedback for these students would have, which a teacher's copies of it do not."""
    yield "feedback.pdf"
    for volume in range(2, ceil(len(labels) / SHEETS_TO_A_PDF) + 1):
        yield f"feedback-{volume}.pdf"
    endings = {file_name(0, label).lstrip(digits) for label in labels}
    for path in folder.glob("feedback/[0-9]*.html"):
        if path.name.lstrip(digits) in endings:
            yield f"feedback/{path.name}"


def write_feedback(folder: Path, printer: Printer, scripts: Sequence[Script], formats: Sequence[str]) -> None:
    handed_in = [(place, script) for place, script in enumerate(scripts) if script.parts]

    def sheets() -> Iterator[FeedbackSheet]:
        return (_sheet(printer.views, script) for _, script in handed_in)

    if "pdf" in formats:
        printer.document(folder / "feedback", "feedback", "pdf", sheets(), len(handed_in))
    if "html" in formats:
        for (place, script), sheet in printer.track(
            zip(handed_in, sheets(), strict=True), len(handed_in), "Writing feedback"
        ):
            write_stream(
                folder / "feedback" / file_name(place, script.student.label),
                printer.stream("html", "html/feedback.html.j2", sheets=[sheet]),
            )
