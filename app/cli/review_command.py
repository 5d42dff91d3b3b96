"""The command that lists what waits for the teacher, and takes their decisions."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import chainmark
from chainmark.cli.mark_commands import list_problems, summarise
from chainmark.cli.terminal import count, echo, table

if TYPE_CHECKING:
    from chainmark.results.classwork import Marked
    from chainmark.results.scripts import MarkedPart

_SETTLING = """
To settle a submission, add one of these, with the number that follows its "#":
  --use N              count exactly this one, of a student's several
  --keep N             leave things as they are, or namesakes apart
  --assign N STUDENT   say whose it is
  --sheet N CODE       say which sheet or version it answers
  --ignore N           set it aside
  --undo N             take back what you last settled about it"""

_PLACING = """
To settle a scanned page, add one of these, with its number:
  --place N STUDENT PAGE    make it that page of their sheet
  --place N STUDENT extra   keep it as more of their working
  --aside N                 set it aside"""


def _waiting(folder: Path, marked: "Marked", label: str, part: "MarkedPart") -> None:
    from chainmark.generator.render.engine import reason_name
    from chainmark.store.paper import picture_path

    mark, rows = part.mark, []
    echo(f"\n{label}, {part.name} ({count(mark.available, 'mark')}): {reason_name(mark.reason, marked.policy(part))}")
    if mark.reason != "teacher_marks":
        text = " / ".join(part.typed[:300].splitlines())
        if part.paper:
            rows.append(["read as", text or "(nothing)"])
        else:
            rows += [["typed", text], ["read as", mark.read or "(not read)"]]
        rows += [["key", marked.key(part)], ["rule", marked.rule(part)]]
    elif part.typed and not part.paper:
        rows.append(["wrote", " / ".join(part.typed.splitlines())])
    if part.paper:
        rows.append(["picture", str(picture_path(folder, part.paper.page))])
    rows.append(["points", " ".join(point.label for point in marked.policy(part).points)])
    if mark.suggested is not None:
        rows.append(["suggest", f"{mark.suggested:g}"])
    table(rows)


def _queue(folder: Path, marked: "Marked") -> None:
    list_problems(marked)
    for script, part in marked.queue:
        _waiting(folder, marked, script.student.label, part)
    if marked.queue:
        script, part = marked.queue[0]
        echo(
            f'\nTo set a mark: chainmark review "{folder}" --set "{script.student.label}" {part.name}'
            f" {part.mark.available}"
        )
    unsettled = [problem for problem in marked.problems if problem.open]
    if any(problem.submissions for problem in unsettled):
        echo(_SETTLING)
    if any(not problem.submissions for problem in unsettled):
        echo(_PLACING)
    if not unsettled and not marked.queue:
        echo("Nothing is waiting for you.")


def _submissions(marked: "Marked") -> None:
    from chainmark.intake.settling import undoable

    ledger = marked.ledger
    table([[f"#{e.number}", e.submission.where, e.submission.who or "no name", ledger.fate(e)] for e in ledger.real])
    for number, settled in undoable(ledger).items():
        echo(f"{settled}. To take this back: --undo {number}")


def _pages(folder: Path, marked: "Marked") -> None:
    from chainmark.intake.scans.accounting import fate_of, origin_of
    from chainmark.store import records as store

    records = store.load(folder)
    pages = enumerate(records.pages, start=1)
    table([[str(number), origin_of(page, records), fate_of(page, marked.ledger)] for number, page in pages])


def _settlements(folder: Path, said: dict[str, Any]) -> Iterator["Marked"]:
    for page in said["aside"]:
        yield chainmark.place(folder, page, None)
    for page, student, number in said["place"]:
        yield chainmark.place(folder, page, student, None if number == "extra" else int(number))
    for number in said["undo"]:
        yield chainmark.settle(folder, number, undo=True)
    for number, student in said["assign"]:
        yield chainmark.settle(folder, number, student=student)
    for number, code in said["sheet"]:
        yield chainmark.settle(folder, number, sheet=code)
    for number in said["ignore"]:
        yield chainmark.settle(folder, number, ignore=True)
    for choice in said["use"]:
        yield chainmark.settle(folder, None if choice == "best" else int(choice.lstrip("#")))
    for number in said["keep"]:
        yield chainmark.settle(folder, number, keep=True)


def _decisions(folder: Path, said: dict[str, Any]) -> Iterator["Marked"]:
    from chainmark.api.deciding import Desk, Verdict

    desk, comment = Desk(folder), said["comment"]
    for student, part, text in said["read"]:
        yield desk.correct(student, part, text)
    verdicts = [
        *(Verdict(student, part, mark, comment=comment) for student, part, mark in said["marks"]),
        *(Verdict(*undone) for undone in said["unset"]),
        *(Verdict(None, part, void=True, comment=comment) for part in said["void"]),
        *(Verdict(None, part) for part in said["unvoid"]),
    ]
    for verdict in verdicts:
        yield desk.decide([verdict])
    for part, mistake, worth in said["credits"]:
        yield desk.credit(part, mistake, None if worth == "usual" else worth)
    if said["working"] is not None:
        yield desk.expect_working(said["working"])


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
@click.option(
    "--read", type=(str, str, str), multiple=True, metavar="STUDENT PART TEXT", help="Correct the reading of a scan."
)
@click.option(
    "--place", type=(int, str, str), multiple=True, metavar="N STUDENT PAGE|extra", help="Place scanned page N."
)
@click.option("--aside", type=int, multiple=True, metavar="N", help="Set scanned page N aside.")
@click.option("--submissions", is_flag=True, help="List all that was handed in or scanned, and its fate.")
def review(folder: Path, submissions: bool, **said: Any) -> None:
    """List what waits for your judgement, or give it."""
    if not all(choice == "best" or choice.lstrip("#").isdecimal() for choice in said["use"]):
        raise click.BadParameter('give the number of a submission, or "best"', param_hint="--use")
    if not all(page == "extra" or (page.isdecimal() and int(page)) for _, _, page in said["place"]):
        raise click.BadParameter('give the number printed on the page, or "extra"', param_hint="--place")
    steps: list[Marked] = []
    try:
        steps.extend(_settlements(folder, said))
        steps.extend(_decisions(folder, said))
    except chainmark.ChainmarkError as error:
        saved = f". The {count(len(steps), 'decision')} before this one stood" if steps else ""
        raise click.ClickException(f"{error}{saved}") from None
    if steps:
        marked = steps[-1]
        marked.changes = [change for step in steps for change in step.changes]
        marked.notes = list(dict.fromkeys(note for step in steps for note in step.notes))
        summarise(folder, marked)
    if submissions:
        marked = chainmark.review(folder)
        _submissions(marked)
        _pages(folder, marked)
    elif not steps:
        _queue(folder, chainmark.review(folder))
