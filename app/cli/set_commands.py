"""The commands that make and print assignments."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import chainmark
from chainmark.cli.mark_commands import summarise
from chainmark.cli.terminal import LANGUAGE, count, echo, notes, track

if TYPE_CHECKING:
    from chainmark.api.seating import Issued
    from chainmark.roster.class_list import ClassList

PATH = click.Path(path_type=Path)
_NAMES_SHOWN = 6
_PAPER = click.Choice(["a4", "letter"], case_sensitive=False)
_LAYOUT = click.Choice(["exam", "compact"], case_sensitive=False)
_LARGE_PRINT = click.option(
    "--large-print", multiple=True, metavar="NAME", help="A student who needs it. Repeat it for more."
)
SEED = click.option("--seed", metavar="S", help="The same seed gives the same numbers. Keep it from students.")
_TEMPLATES = click.option("--templates", type=PATH, metavar="DIR", help="A folder of your own templates.")


def _commas(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [word.strip() for value in values for word in value.split(",")]


def _choosing_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--syllabus", metavar="ib", help="Only questions within IB Mathematics AI HL 4.19."),
        click.option(
            "--difficulty", "difficulties", multiple=True, callback=_commas, help="Only easy, medium or hard ones."
        ),
        click.option(
            "--skill", "skills", multiple=True, callback=_commas, help='Only these skills: see "chainmark banks".'
        ),
        LANGUAGE,
    ):
        command = option(command)
    return command


def _dealing_options(command: Callable[..., None]) -> Callable[..., None]:
    questions = click.option("--questions", type=int, metavar="N", help="Set N questions, mixed over the skills.")
    return SEED(_choosing_options(questions(command)))


def _read_names(path: Path) -> "ClassList":
    """Read a class list and show both ends of it, where a title or a total would be."""
    from chainmark.api.seating import listed_class

    listed = listed_class(path)
    names = [student.name for student in listed.students]
    if len(names) > _NAMES_SHOWN:
        names = [*names[: _NAMES_SHOWN - 2], "...", *names[-2:]]
    echo(f"Read {count(len(listed.students), 'name')}: {'; '.join(names)}")
    return listed


def describe(issued: "Issued") -> None:
    assignment = issued.assignment
    sizes = [
        count(len(assignment.sheets_in_use()), "sheet"),
        count(sum(not question.dropped for question in assignment.questions), "question"),
        count(assignment.marks, "mark"),
    ]
    echo(f"{assignment.title}: {', '.join(sizes)}. Seed {assignment.seed}.")
    for name, purpose in (("handout", "For students"), ("teacher", "For you")):
        echo(
            f"{purpose}, in {issued.folder / name}:"
            f" {', '.join(sorted(p.name for p in (issued.folder / name).iterdir()))}"
        )
    notes(issued.notes)


@click.command()
@click.option("--out", type=PATH, metavar="DIR", help="A new folder.  [default: chainmark-demo]")
def demo(out: Path | None) -> None:
    """Set and mark work for a simulated class."""
    folder, marked = chainmark.demo(out)
    echo("This class is simulated: its names and answers are made up. The sheets and the marking are real.\n")
    summarise(folder, marked)
    echo("\nOpen these:")
    for name in (
        "handout/worksheet.pdf",
        "teacher/solutions.pdf",
        "teacher/markscheme.pdf",
        "handout/answer-page.html",
        "results/feedback.pdf",
        "results/returned.pdf",
        "results/report.html",
    ):
        if (folder / name).exists():
            echo(f"  {folder / name}")
    echo('\nThen try "chainmark serve" with a class of your own.')


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8642, show_default=True)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(port: int, no_browser: bool) -> None:
    """Do the whole job in a browser. Assignments are kept in the current folder."""
    chainmark.serve(Path.cwd(), port=port, browser=not no_browser)


@click.command()
@click.argument("bank")
@click.option("--out", type=PATH, required=True, metavar="DIR", help="A new folder for the assignment.")
@click.option(
    "--students",
    type=PATH,
    metavar="FILE",
    help="A class list (CSV, XLSX or one name a line), or an earlier assignment.",
)
@click.option("--versions", type=int, metavar="N", help="Make N versions, not a sheet for each student.")
@click.option(
    "--format",
    "formats",
    multiple=True,
    default=["pdf,html,latex"],
    callback=_commas,
    show_default=True,
    help="Which to write: pdf, html, latex, docx.",
)
@click.option("--paper", type=_PAPER, default="a4", show_default=True)
@click.option("--layout", type=_LAYOUT, default="exam", show_default=True, help="Compact has no room for working.")
@_LARGE_PRINT
@click.option("--class", "class_name", default="", metavar="NAME", help="The name of the class, such as 12B.")
@_dealing_options
@_TEMPLATES
def new(bank: str, out: Path, students: Path | None, **options: Any) -> None:
    """Make worksheets, solutions and a markscheme. BANK is a file or a built-in name."""
    listed = students if students is None or students.is_dir() else _read_names(students)
    describe(chainmark.new(bank, out, students=listed, track=track, **options))


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--students", type=PATH, required=True, metavar="FILE", help="The newcomers, or the whole class list.")
@click.option("--resit", is_flag=True, help="Give each listed student a second sheet with fresh numbers.")
@click.option("--new", is_flag=True, help="Those with a name like that of a student who has a sheet are other people.")
def add(folder: Path, students: Path, resit: bool, new: bool) -> None:
    """Add late joiners or a resit. Nobody else's sheet changes."""
    describe(chainmark.add(folder, _read_names(students), resit=resit, new=new, track=track))


@click.command()
@click.argument("folder", type=PATH, metavar="DIR")
@click.option("--bank", metavar="FILE", help="A corrected bank. Its wording is taken; the numbers stay.")
@click.option("--format", "formats", multiple=True, callback=_commas, help="More formats: pdf, html, latex, docx.")
@click.option("--paper", type=_PAPER)
@click.option("--layout", type=_LAYOUT)
@_LARGE_PRINT
@click.option("--usual-print", multiple=True, metavar="NAME", help="A student who no longer needs large print.")
@_TEMPLATES
def render(folder: Path, **options: Any) -> None:
    """Print an assignment again, to mend a typo or change the paper."""
    describe(chainmark.render(folder, track=track, **options))


@click.command()
@click.argument("source", metavar="DIR|BANK")
@click.option("--to", type=click.Choice(["moodle", "canvas", "qti21"], case_sensitive=False), required=True)
@click.option("--out", type=PATH, required=True, metavar="FILE", help="quiz.xml for Moodle, otherwise quiz.zip.")
@click.option("--versions", type=int, metavar="N", help="From a bank: variants of each question.  [default: 30]")
@click.option("--folder", type=PATH, metavar="DIR", help="From a bank: where to keep the assignment.")
@_dealing_options
def export(source: str, to: str, out: Path, **options: Any) -> None:
    """Write a quiz for an LMS. Give an assignment folder, or a bank to deal from."""
    issued = chainmark.export(source, to, out, track=track, **options)
    echo(f"Wrote {out}. Keep {issued.folder}: it is needed to mark the download.")
    notes(issued.notes)


@click.command()
@click.argument("bank")
@click.option("--out", type=PATH, required=True, metavar="FILE", help="A page (.html) or a SCORM package (.zip).")
@click.option("--runtime", type=PATH, metavar="DIR", help="A folder that holds Pyodide, in place of a download.")
@_choosing_options
def practice(bank: str, out: Path, **options: Any) -> None:
    """Make practice that students open on their own devices. BANK is a file or a built-in name."""
    made = chainmark.practice(bank, out, track=track, **options)
    echo(f"Wrote {out}: {count(made.questions, 'question')}, {out.stat().st_size / 1e6:.1f} MB.")
    notes(made.notes)
