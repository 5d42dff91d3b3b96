"""The command that marks answers, and the summary of a marking."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

import chainmark
from chainmark.cli.terminal import count, echo, notes, table, track

if TYPE_CHECKING:
    from chainmark.results.classwork import Marked

_MOST_MISSING = 200


def list_problems(marked: "Marked") -> None:
    if marked.missing:
        others = " and others" if len(marked.missing) > _MOST_MISSING else ""
        echo(f"Missing, so given no mark: {', '.join(marked.missing[:_MOST_MISSING])}{others}")
    for problem in marked.problems:
        places = [f"#{number} {where}" for number, where in problem.submissions]
        sources = ", ".join(places or [f"scanned page {number}" for number in problem.pages])
        ending = "" if problem.open else " (nothing to do)"
        echo(f"{problem.what.capitalize()}: {problem.who or 'no name'} ({sources}): {problem.why}{ending}")


def summarise(folder: Path, marked: "Marked") -> None:
    scripts = marked.handed_in
    echo(f"{marked.assignment.title}: marked {count(len(scripts), 'script')}.")
    rows = [
        [s.student.label, f"{s.earned:g} / {s.available}", "" if s.status == "final" else s.status] for s in scripts
    ]
    table(rows, shorten=True)
    list_problems(marked)
    if marked.changes:
        echo(f"Since the last marking, {count(len(marked.changes), 'mark')} changed:")
        table([[change.student, change.part, f"{change.before} -> {change.after}"] for change in marked.changes])
    waiting = []
    if marked.queue:
        waiting.append(count(len(marked.queue), "answer"))
    unsettled = [problem for problem in marked.problems if problem.open]
    if submissions := sum(bool(problem.submissions) for problem in unsettled):
        waiting.append(count(submissions, "submission"))
    if pages := len(unsettled) - submissions:
        waiting.append(count(pages, "page"))
    if waiting:
        echo(f'Waiting for your review: {" and ".join(waiting)}. Run: chainmark review "{folder}"')
    if any(part.paper for _, part in marked.queue):
        echo(f'To see each answer as it was written, run "chainmark serve" in {folder.resolve().parent}')
    notes(marked.notes)
    echo(f"Results are in {folder / 'results'}.")


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.argument("answers", nargs=-1, type=click.Path(path_type=Path))
@click.option("--feedback", metavar="html,pdf|none", help="Formats for students' feedback.")
@click.option("--json", "as_json", is_flag=True, help="Print the marks as JSON.")
def mark(folder: Path, answers: tuple[Path, ...], feedback: str | None, as_json: bool) -> None:
    """Mark answers, and write marks, feedback and a report.

    ANSWERS are scans or photos, tables, hand-in files, zips, folders, or downloads from forms, Moodle or Canvas.
    They are kept, so they may come in several batches. With none, everything is marked again.
    """
    formats = None if feedback is None else [name for name in feedback.lower().split(",") if name != "none"]
    marked = chainmark.mark(folder, *answers, feedback=formats, track=track)
    if not as_json:
        summarise(folder, marked)
        return
    extra = msgspec.to_builtins({"missing": marked.missing, "problems": marked.problems, "changes": marked.changes})
    click.echo(json.dumps({"marks": list(marked.marks()), **extra, "notes": marked.notes}))
