"""The commands that mark answers and take the teacher's decisions."""

import json
from functools import partial
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
import msgspec

import chainmark
from chainmark.cli.terminal import count, echo, notes, table, track

if TYPE_CHECKING:
    from chainmark.results.classwork import Marked

_MOST_MISSING = 200
_SETTLING = """
To settle a submission, add one of these, with the number that follows its "#":
  --use N              count exactly this one, of a student's several
  --keep N             leave things as they are, or namesakes apart
  --assign N STUDENT   say whose it is
  --sheet N CODE       say which sheet or version it answers
  --ignore N           set it aside
  --undo N             take back what you last settled about it"""


def _problems(marked: "Marked") -> None:
    if marked.missing:
        others = " and others" if len(marked.missing) > _MOST_MISSING else ""
        echo(f"Missing, so given no mark: {', '.join(marked.missing[:_MOST_MISSING])}{others}")
    for problem in marked.problems:
        sources = ", ".join(f"#{number} {where}" for number, where in problem.submissions)
        ending = "" if problem.open else " (nothing to do)"
        echo(f"{problem.what.capitalize()}: {problem.who or 'no name'} ({sources}): {problem.why}{ending}")


def summarise(folder: Path, marked: "Marked") -> None:
    scripts = marked.handed_in
    echo(f"{marked.assignment.title}: marked {count(len(scripts), 'script')}.")
    rows = [
        [s.student.label, f"{s.earned:g} / {s.available}", "" if s.status == "final" else s.status] for s in scripts
    ]
    table(rows, shorten=True)
    _problems(marked)
    if marked.changes:
        echo(f"Since the last marking, {count(len(marked.changes), 'mark')} changed:")
        table([[change.student, change.part, f"{change.before} -> {change.after}"] for change in marked.changes])
    waiting = []
    if marked.queue:
        waiting.append(count(len(marked.queue), "answer"))
    if unsettled := sum(problem.open for problem in marked.problems):
        waiting.append(count(unsettled, "submission"))
    if waiting:
        echo(f'Waiting for your review: {" and ".join(waiting)}. Run: chainmark review "{folder}"')
    notes(marked.notes)
    echo(f"Results are in {folder / 'results'}.")


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.argument("answers", nargs=-1, type=click.Path(path_type=Path))
@click.option("--feedback", metavar="html,pdf|none", help="Formats for students' feedback.")
@click.option("--json", "as_json", is_flag=True, help="Print the marks as JSON.")
def mark(folder: Path, answers: tuple[Path, ...], feedback: str | None, as_json: bool) -> None:
    """Mark answers, and write marks, feedback and a report.

    ANSWERS are tables, hand-in files, zips, folders, or downloads from forms, Moodle or Canvas.
    They are kept, so they may come in several batches. With none, everything is marked again.
    """
    formats = None if feedback is None else [name for name in feedback.lower().split(",") if name != "none"]
    marked = chainmark.mark(folder, *answers, feedback=formats, track=track)
    if not as_json:
        summarise(folder, marked)
        return
    extra = msgspec.to_builtins({"missing": marked.missing, "problems": marked.problems, "changes": marked.changes})
    click.echo(json.dumps({"marks": list(marked.marks()), **extra, "notes": marked.notes}))


def _queue(folder: Path, marked: "Marked") -> None:
    from chainmark.generator.render.engine import reasons

    _problems(marked)
    for script, part in marked.queue:
        echo(
            f"\n{script.student.label}, {part.name} ({count(part.mark.available, 'mark')}):"
            f" {reasons()[part.mark.reason]['name']}"
        )
        drawn = part.mark.reason == "teacher_marks"
        rows = [["typed", " / ".join(part.typed[:300].splitlines())], ["read as", part.mark.read or "(not read)"]]
        table([] if drawn else [*rows, ["key", marked.key(part)], ["rule", marked.rule(part)]])
        table([["points", " ".join(point.label for point in marked.policy(part).points)]])
    if marked.queue:
        script, part = marked.queue[0]
        echo(
            f'\nTo set a mark: chainmark review "{folder}" --set "{script.student.label}" {part.name}'
            f" {part.mark.available}"
        )
    if any(problem.open for problem in marked.problems):
        echo(_SETTLING)
    elif not marked.queue:
        echo("Nothing is waiting for you.")


def _submissions(marked: "Marked") -> None:
    from chainmark.intake.settling import undoable

    ledger = marked.ledger
    table([[f"#{e.number}", e.submission.where, e.submission.who or "no name", ledger.fate(e)] for e in ledger.real])
    for number, settled in undoable(ledger).items():
        echo(f"{settled}. To take this back: --undo {number}")


@click.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option(
    "--set", "marks", type=(str, str, str), multiple=True, metavar="STUDENT PART MARK", help='Give 2, say, or "M1 A0".'
)
@click.option("--comment", default="", help="Add this to the feedback on the marks given or parts voided.")
@click.option("--unset", type=(str, str), multiple=True, metavar="STUDENT PART", help="Go back to the automatic mark.")
@click.option("--void", multiple=True, metavar="PART", help="Leave a part out of everyone's total.")
@click.option("--unvoid", multiple=True, metavar="PART", help="Count a part again.")
@click.option(
    "--credit",
    "credits",
    type=(str, str, str),
    multiple=True,
    metavar="PART MISTAKE MARK|usual",
    help="Change what a named mistake earns, for everyone.",
)
@click.option("--working/--no-working", default=None, help="Say whether you have the students' working to look at.")
@click.option("--use", multiple=True, metavar="N|best", help="Of repeats, count submission N, or everyone's best.")
@click.option("--assign", type=(int, str), multiple=True, metavar="N STUDENT", help="Say whose submission N is.")
@click.option("--ignore", type=int, multiple=True, metavar="N", help="Set submission N aside.")
@click.option("--sheet", type=(int, str), multiple=True, metavar="N CODE", help="Say which sheet submission N answers.")
@click.option("--keep", type=int, multiple=True, metavar="N", help="Leave things as they are in the query about N.")
@click.option("--undo", type=int, multiple=True, metavar="N", help="Take back what you last settled about N.")
@click.option("--submissions", is_flag=True, help="List everything handed in, and what became of it.")
def review(
    folder: Path,
    marks: tuple[tuple[str, str, str], ...],
    comment: str,
    unset: tuple[tuple[str, str], ...],
    void: tuple[str, ...],
    unvoid: tuple[str, ...],
    credits: tuple[tuple[str, str, str], ...],
    working: bool | None,
    use: tuple[str, ...],
    assign: tuple[tuple[int, str], ...],
    ignore: tuple[int, ...],
    sheet: tuple[tuple[int, str], ...],
    keep: tuple[int, ...],
    undo: tuple[int, ...],
    submissions: bool,
) -> None:
    """List what waits for your judgement, or give it."""
    if not all(choice == "best" or choice.lstrip("#").isdecimal() for choice in use):
        raise click.BadParameter('give the number of a submission, or "best"', param_hint="--use")
    from chainmark.api.deciding import Desk, Verdict

    desk, settle = Desk(folder), partial(chainmark.settle, folder)

    def decide(*said: Any, **how: Any) -> "Marked":
        return desk.decide([Verdict(*said, **how)])

    decisions = chain(
        (settle(number, undo=True) for number in undo),
        (settle(number, student=student) for number, student in assign),
        (settle(number, sheet=code) for number, code in sheet),
        (settle(number, ignore=True) for number in ignore),
        (settle(None if choice == "best" else int(choice.lstrip("#"))) for choice in use),
        (settle(number, keep=True) for number in keep),
        (decide(*given, comment=comment) for given in marks),
        (decide(*undone) for undone in unset),
        (decide(None, part, void=True, comment=comment) for part in void),
        (decide(None, part) for part in unvoid),
        (desk.credit(part, mistake, None if worth == "usual" else worth) for part, mistake, worth in credits),
        map(desk.expect_working, () if working is None else [working]),
    )
    steps: list[Marked] = []
    try:
        steps.extend(decisions)
    except chainmark.ChainmarkError as error:
        saved = f". The {count(len(steps), 'decision')} before this one stood" if steps else ""
        raise click.ClickException(f"{error}{saved}") from None
    if steps:
        marked = steps[-1]
        marked.changes = [change for step in steps for change in step.changes]
        marked.notes = list(dict.fromkeys(note for step in steps for note in step.notes))
        summarise(folder, marked)
    if submissions:
        _submissions(chainmark.review(folder))
    elif not steps:
        _queue(folder, chainmark.review(folder))
