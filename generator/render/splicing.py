"""Writes a file of text in which only the pieces that are not in stock are rendered."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from chainmark.generator.render.stock import Contents, Stock, Wanted


def splice(path: Path, wanted: Iterable[Wanted], stock: Stock, render: Callable[..., Iterator[str]]) -> Contents:
    """`render` is given the views. It must yield all the text of each before it asks for the next.

    So a template's loop over them may not look ahead, and what it writes for one may not depend on its place.
    """
    contents, rendered = Contents(), list[str]()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:

        def write_rendered() -> int:
            file.write("".join(rendered).encode())
            rendered.clear()
            return file.tell()

        def views() -> Iterator[object]:
            for each in wanted:
                contents.offsets.append(write_rendered())
                contents.pieces.append(each.fingerprint)
                if kept := stock.pieces.get(each.fingerprint):
                    file.write(kept.text())
                else:
                    yield each.view()
            contents.offsets.append(write_rendered())

        for text in render(views()):
            rendered.append(text)
        write_rendered()
    return contents
