"""The commands that mend, delete and follow up an assignment."""

from pathlib import Path
from typing import Any

import click

import chainmark
from chainmark.cli.set_commands import PATH, describe
from chainmark.cli.terminal import echo, track

_FOLDER = click.argument("folder", type=PATH, metavar="DIR")


@click.command()
@_FOLDER
@click.option("--title", metavar="TEXT")
@click.option("--instructions", metavar="TEXT")
@click.option("--class", "class_name", metavar="NAME", help="The name of the class.")
@click.option("--rename", nargs=2, multiple=True, metavar="OLD NEW", help="Mend a student's name.")
@click.option("--remove", multiple=True, metavar="NAME", help="Take a student off the sheets and the marks.")
@click.option("--restore-student", "restore_students", multiple=True, metavar="NAME", help="Undo --remove.")
@click.option("--drop", type=int, multiple=True, metavar="N", help="Take a question off the sheets and the totals.")
@click.option("--restore-question", "restore_questions", type=int, multiple=True, metavar="N", help="Undo --drop.")
def mend(folder: Path, rename: tuple[tuple[str, str], ...], **options: Any) -> None:
    """Change the title, a name, the class or the questions. Numbers, answers and marks are kept."""
    if not rename and all(value in (None, ()) for value in options.values()):
        raise click.UsageError("Say what to mend, such as --title or --rename.")
    describe(chainmark.mend(folder, rename=dict(rename), track=track, **options))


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
@click.option("--seed", metavar="S", help="The same seed gives the same numbers. Keep it from students.")
def follow_up(folder: Path, out: Path, seed: str | None) -> None:
    """Give each student new numbers, and a hint, on the questions where they lost marks."""
    describe(chainmark.follow_up(folder, out, seed=seed, track=track))
