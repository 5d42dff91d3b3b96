"""Progress bars and plain text for a terminal."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import TypeVar

import click

Item = TypeVar("Item")
_WORTH_A_BAR = 100
_MOST_LISTED = 40


def track(items: Iterable[Item], total: int, doing: str) -> Iterable[Item]:
    if not sys.stderr.isatty() or (total < _WORTH_A_BAR and doing != "Checking"):
        return items
    from rich import console, progress

    return progress.track(items, doing, total, transient=True, console=console.Console(stderr=True))


def say(text: str = "", *, err: bool = False) -> None:
    """Print text, which may be a student's, without the characters that control a terminal."""
    click.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text), err=err)


def notes(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        say(f"Note: {line}", err=err)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def table(rows: Sequence[Sequence[str]], *, shorten: bool = False) -> None:
    shown = rows[:_MOST_LISTED] if shorten else rows
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    for row in shown:
        say("  " + "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip())
    if len(shown) < len(rows):
        say(f"  and {len(rows) - len(shown):,} more")
