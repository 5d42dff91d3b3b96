"""The commands that mend, delete and follow up an assignment."""

from pathlib import Path
from typing import Any

import click

import chainmark
from chainmark.cli.set_commands import PATH, SEED, describe
from chainmark.cli.terminal import echo, notes, track

_FOLDER = click.argument("folder", type=PATH, metavar="DIR")


def _question_numbers(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> tuple[int, ...]:
    if not all(value.isdecimal() and len(value) < 9 for value in values):
        raise click.BadParameter("give a whole question's number. To leave out one part, use review --void.")
    return tuple(map(int, values))


@click.command()
@_FOLDER
@click.option("--title", metavar="TEXT")
@click.option("--instructions", metavar="TEXT")
@click.option("--class", "class_name", metavar="NAME", help="The name of the class.")
@click.option("--rename", nargs=2, multiple=True, metavar="OLD NEW", help="Mend a student's name.")
@click.option("--id", "ids", nargs=2, multiple=True, metavar="NAME ID", help="Give a student an id.")
@click.option("--email", "emails", nargs=2, multiple=True, metavar="NAME EMAIL", help="Give a student an email.")
@click.option("--remove", multiple=True, metavar="NAME", help="Take a student off the sheets and the marks.")
@click.option("--restore-student", "restore_students", multiple=True, metavar="NAME", help="Undo --remove.")
@click.option(
    "--drop",
    multiple=True,
    callback=_question_numbers,
    metavar="N",
    help="Take a question off the sheets and the totals.",
)
@click.option("--restore-question", "restore_questions", type=int, multiple=True, metavar="N", help="Undo --drop.")
def mend(folder: Path, **options: Any) -> None:
    """Change the title, a name, the class or the questions. Numbers, answers and marks are kept."""
    if all(value in (None, ()) for value in options.values()):
        raise click.UsageError("Say what to mend, such as --title or --rename.")
    for name in ("rename", "ids", "emails"):
        options[name] = dict(options[name])
    issued = chainmark.mend(folder, track=track, **options)
    echo(f"Mended {issued.assignment.title}. Its sheets and results are up to date.")
    notes(issued.notes)


@click.command()
@_FOLDER
def delete(folder: Path) -> None:
    """Move an assignment into the folder deleted-assignments, beside it."""
    moved = chainmark.delete(folder)
    echo(f'Moved to {moved}. To bring it back: chainmark restore "{moved}"')


@click.command()
@_FOLDER
def restore(folder: Path) -> None:
    """Bring back an assignment that was deleted."""
    echo(f"Restored to {chainmark.restore(folder)}.")


@click.command()
@_FOLDER
@click.option("--out", type=PATH, required=True, metavar="DIR", help="A new folder for the follow-up.")
@SEED
def follow_up(folder: Path, out: Path, seed: str | None) -> None:
    """Give each student new numbers, and a hint, on the questions where they lost marks."""
    describe(chainmark.follow_up(folder, out, seed=seed, track=track))
