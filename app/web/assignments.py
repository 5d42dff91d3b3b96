"""The pages of one assignment: its downloads, its marking and its report."""

import io
import re
import zipfile
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_file, url_for

from chainmark.api import adding, assessing, exporting, following, reprinting
from chainmark.api.seating import namesake_notes
from chainmark.generator.issue.assignment import Assignment
from chainmark.grader.errors import ChainmarkError
from chainmark.intake.settling import undoable
from chainmark.results import publishing
from chainmark.results.report import class_report
from chainmark.store import folder as folders
from chainmark.store import quizzes, written_files
from chainmark.web import jobs
from chainmark.web.arriving import DroppedFiles
from chainmark.web.desks import desk_of
from chainmark.web.new_folders import filling, reserve_folder
from chainmark.web.pages import FieldError, assignment_folder, home, page
from chainmark.web.piles import waiting_on_paper
from chainmark.web.set_work import class_list

routes = Blueprint("assignments", __name__)
_SHELVES = ("handout", "teacher", "exports")
_FEEDBACK, _RETURNED = "results/feedback/", "results/returned/"
_TO_PRINT = re.compile(r"results/returned(-\d+)?\.pdf")


def _files(folder: Path, *patterns: str) -> dict[str, Path]:
    """List what may be downloaded. A request only ever picks from such a list, so it can reach nothing else."""
    paths = (path for pattern in patterns for path in sorted(folder.glob(pattern)))
    return {p.relative_to(folder).as_posix(): p for p in paths if p.is_file() and p.resolve().is_relative_to(home())}


def _results(folder: Path) -> dict[str, Path]:
    """Return results that are up to date, without any copies that the teacher keeps beside them."""
    ours = written_files.load(folder).files if publishing.is_current(folder) else {}
    found = _files(folder, "results/*", f"{_FEEDBACK}*.html", f"{_RETURNED}*.pdf")
    return {name: path for name, path in found.items() if name in ours}


def _finished_results(folder: Path) -> dict[str, Path]:
    """A download may be asked for on a page that was opened before the latest decision."""
    desk_of(folder).finish()
    return _results(folder)


def _issued(folder: Path) -> dict[str, Path]:
    return _files(folder, *(f"{shelf}/[!.]*" for shelf in _SHELVES), "handout/added/*", "teacher/added/*")


def _back(name: str) -> str:
    return url_for("assignments.overview", name=name)


def _quiz_lines(folder: Path, assignment: Assignment) -> list[str]:
    """Say what each quiz that was exported is out of, and what it lacks."""
    lines = []
    for lms, layout in quizzes.load(folder).items():
        asked = {(q, each.index) for q, variants in layout.items() for parts in variants.values() for each in parts}
        total, lacking = 0, []
        for part, (question, index) in assignment.part_names().items():
            if assignment.questions[question].dropped:
                continue
            if (question, index) in asked:
                total += assignment.questions[question].policies[index].marks
            else:
                lacking.append(part)
        left_out = f" It leaves out {', '.join(lacking)}, which an LMS cannot mark." if lacking else ""
        lines.append(f"The {lms.capitalize()} quiz is out of {total}.{left_out}")
    return lines


@routes.get("/assignments/<name>")
def overview(name: str) -> str:
    folder = assignment_folder(name)
    desk = desk_of(folder)
    notes = desk.finish() + desk.untold_changes()
    marked, records = desk.look()
    results = _results(folder)
    return page(
        "assignment",
        title=marked.assignment.title,
        name=name,
        marked=marked,
        settled=undoable(marked.ledger),
        left_out=publishing.gradebook_notes(folder),
        files=[*_issued(folder), *(file for file in results if not file.startswith((_FEEDBACK, "results/returned")))],
        returned=sorted((file for file in results if _TO_PRINT.fullmatch(file)), key=len),
        scanned=len(records.pages),
        on_paper=waiting_on_paper(marked),
        feedback=any(file.startswith(_FEEDBACK) for file in results),
        quiz_lines=_quiz_lines(folder, marked.assignment),
        namesakes=namesake_notes(marked.assignment),
        has_working=records.has_working,
        notes=list(dict.fromkeys(jobs.notes() + notes + written_files.load(folder).notes)),
    )


@routes.get("/assignments/<name>/files/<path:file>")
def download(name: str, file: str) -> Response:
    folder = assignment_folder(name)
    files = _finished_results(folder) if file.startswith("results/") else _issued(folder)
    return send_file(files.get(file) or abort(404), as_attachment=True, download_name=f"{name}-{Path(file).name}")


def _zipped(name: str, shelf: str, called: str) -> Response:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file, path in _finished_results(assignment_folder(name)).items():
            if file.startswith(shelf):
                archive.write(path, path.name)
    return send_file(io.BytesIO(packed.getvalue()), as_attachment=True, download_name=f"{name}-{called}")


@routes.get("/assignments/<name>/feedback.zip")
def feedback_pages(name: str) -> Response:
    return _zipped(name, _FEEDBACK, "feedback.zip")


@routes.get("/assignments/<name>/returned.zip")
def returned_scripts(name: str) -> Response:
    return _zipped(name, _RETURNED, "returned.zip")


@routes.post("/assignments/<name>/mark")
def mark(name: str) -> dict[str, str]:
    folder, arrivals = assignment_folder(name), DroppedFiles("answers")
    if codes := request.form.get("codes", "").strip():
        arrivals.answers.append(("pasted text", codes.encode()))
    desk, pages, marking = desk_of(folder), url_for("scanned.listing", name=name), url_for("review.marking", name=name)

    def work(job: jobs.Job) -> list[str]:
        with arrivals.held() as answers:
            if not answers:
                raise ChainmarkError("Choose some files, or paste some codes.")
            scanned_before = len(desk.look()[1].pages)
            marked = assessing.mark(folder, *answers, track=job.track)
        if len(desk.look()[1].pages) > scanned_before:
            if waiting_on_paper(marked) or not marked.handed_in:
                job.lead_to(pages)
            elif marked.queue:
                job.lead_to(marking)
        return [f"Marked. Scripts so far: {len(marked.handed_in)}.", *publishing.change_notes(marked), *marked.notes]

    return jobs.start(work, _back(name))


@routes.post("/assignments/<name>/feedback")
def write_feedback(name: str) -> dict[str, str]:
    folder = assignment_folder(name)

    def work(job: jobs.Job) -> list[str]:
        printed = "pdf" in folders.load(folder).formats
        return [
            "The feedback is ready to download, under Results.",
            *assessing.mark(folder, feedback=["html", "pdf"] if printed else ["html"], track=job.track).notes,
        ]

    return jobs.start(work, _back(name))


@routes.post("/assignments/<name>/export")
def export(name: str) -> dict[str, str]:
    folder, to = assignment_folder(name), request.form["to"]
    out = folder / "exports" / f"quiz-{to}{(exporting.TARGETS.get(to) or abort(404))[1]}"

    def work(job: jobs.Job) -> list[str]:
        notes = exporting.export(folder, to, out, track=job.track).notes
        return [f"{out.name} is ready to download, under Quiz for an LMS.", *notes]

    return jobs.start(work, _back(name))


@routes.post("/assignments/<name>/add")
def add(name: str) -> dict[str, str]:
    folder, students, resit = assignment_folder(name), class_list(), "resit" in request.form
    if students is None:
        raise FieldError("names", "Type one name on each line.")
    new = "new" in request.form
    return jobs.start(
        lambda job: adding.add(folder, students, resit=resit, new=new, track=job.track).notes, _back(name)
    )


@routes.post("/assignments/<name>/print")
def reprint(name: str) -> dict[str, str]:
    folder = assignment_folder(name)
    return jobs.start(lambda job: reprinting.render(folder, track=job.track).notes, _back(name))


@routes.post("/assignments/<name>/follow-up")
def follow_up(name: str) -> dict[str, str]:
    folder = assignment_folder(name)
    out = reserve_folder(f"{name.removesuffix('-follow-up')}-follow-up")

    def work(job: jobs.Job) -> list[str]:
        with filling(out):
            return following.follow_up(folder, out, track=job.track).notes

    return jobs.start(work, _back(out.name))


@routes.get("/assignments/<name>/report")
def report(name: str) -> str:
    marked, _ = desk_of(assignment_folder(name)).look()
    return page(
        "report",
        title=f"{marked.assignment.title}: class report",
        name=name,
        marked=marked,
        report=class_report(marked),
    )
