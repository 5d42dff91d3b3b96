"""What large print needs beyond bigger type: tables and diagrams that still fit, and templates that know of it."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from chainmark.generator.render import geometry
from chainmark.grader.text.document import Block, Diagram, Paragraph, Table, width
from chainmark.grader.text.language import Language

_LETTERS_ACROSS, _LINES_DOWN = 56, 18  # of a table at 18 points
_PADDING = 2  # letters, in each column
_WIDEST_DIAGRAM = 335  # points; in a wider one the labels cannot reach 14 points


def _narrow(heading: str) -> list[str]:
    longest_word = max(map(len, heading.split()), default=0)
    return textwrap.wrap(heading, max(9, longest_word + 2, len(heading) // 3 + 2)) or [""]


def _joined(lines: list[str]) -> str:
    """Make a heading that can break only between these lines."""
    return "\n".join(line.replace(" ", "\xa0") for line in lines)


def _runs(sizes: Sequence[float], room: float) -> list[slice]:
    """Divide things of these sizes into as few runs as fit, each of about the same number."""
    for count in range(1, len(sizes) + 1):
        each = -(-len(sizes) // count)
        runs = [slice(first, first + each) for first in range(0, len(sizes), each)]
        if all(sum(sizes[run]) <= room for run in runs):
            break
    return runs


def _pieces(table: Table) -> Iterator[Table]:
    """Break the headings into short lines, and cut the table into pieces that each have their own."""
    tops, sides = [_narrow(each) for each in table.columns], [_narrow(heading) for heading, _ in table.rows]
    widths = [
        _PADDING + max(*map(len, lines), *(width(cells[column]) for _, cells in table.rows))
        for column, lines in enumerate(tops)
    ]
    side_width = _PADDING + max(len(line) for lines in sides for line in lines)
    columns = tuple(map(_joined, tops))
    rows = [(_joined(lines), cells) for lines, (_, cells) in zip(sides, table.rows, strict=True)]
    for across in _runs(widths, _LETTERS_ACROSS - side_width):
        for down in _runs([len(lines) + 0.5 for lines in sides], _LINES_DOWN):
            yield Table(columns[across], tuple((heading, cells[across]) for heading, cells in rows[down]))


def legible(blocks: Sequence[Block], language: Language) -> tuple[Block, ...]:
    """Cut up wide tables, and put into words any diagram that must stay small, unless it is there to be filled in."""
    result: list[Block] = []
    for block in blocks:
        if isinstance(block, Table):
            result += _pieces(block)
            continue
        result.append(block)
        if isinstance(block, Diagram) and all(block.labels):
            drawn = geometry.lay_out(block)
            if max(drawn.width, drawn.height) > _WIDEST_DIAGRAM:
                result.append(Paragraph((geometry.describe(block, language),)))
    return tuple(result)


def unheeded(overrides: Path | None) -> list[str]:
    """Return a note for each of a teacher's own frames that prints every sheet in the usual size."""
    frames = sorted(overrides.glob("*/paper.*.j2")) if overrides else []
    return [
        f"Your own {frame.name} has no large print. To have it, make your changes again in a copy of the built-in one."
        for frame in frames
        if b"large_print" not in frame.read_bytes()
    ]
