"""Progress bars and plain text for a terminal."""

import re
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

import click

_Each = TypeVar("_Each")
_PATIENCE = 0.3  # seconds
_MOST_LISTED = 40
LANGUAGE = click.option("--language", metavar="CODE", help="What students read: en, es or fr.  [default: the bank's]")


def track(items: Iterable[_Each], total: int, doing: str) -> Iterator[_Each]:
    """Show a bar on a terminal, once the work has proved long enough to need one."""
    items, deadline = iter(items), time.monotonic() + _PATIENCE
    for done, item in enumerate(items, start=1):
        yield item
        if time.monotonic() > deadline and sys.stderr.isatty():
            from rich import console, markup, progress

            screen = console.Console(stderr=True)
            yield from progress.track(items, markup.escape(doing), total, done, transient=True, console=screen)


def echo(text: str = "", *, err: bool = False) -> None:
    """Print text, which may be a student's, without the characters that control a terminal."""
    click.echo(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", text), err=err)


def notes(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        echo(f"Note: {line}", err=err)


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def table(rows: Sequence[Sequence[str]], *, shorten: bool = False) -> None:
    shown = rows[:_MOST_LISTED] if shorten else rows
    widths = [max(map(len, column)) for column in zip(*shown, strict=True)]
    for row in shown:
        echo("  " + "  ".join(text.ljust(width) for text, width in zip(row, widths, strict=True)).rstrip())
    if len(shown) < len(rows):
        echo(f"  and {len(rows) - len(shown):,} more")
