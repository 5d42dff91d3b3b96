"""The command that gathers a term's marks."""

from pathlib import Path

import click

import chainmark
from chainmark.cli.terminal import count, echo, notes, track


@click.command()
@click.argument("assignments", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="DIR...")
@click.option("--out", required=True, type=click.Path(path_type=Path), metavar="FILE.xlsx", help="The file to write.")
def record(assignments: tuple[Path, ...], out: Path) -> None:
    """Write a class's marks by assignment and by skill, as a workbook.

    Absent and provisional marks are shown as such, and are in no total. The folders are not changed.
    """
    book = chainmark.record(*assignments, out=out, track=track)
    echo(f"The record of {count(len(book.students), 'student')} is in {out}.")
    notes(book.notes)
