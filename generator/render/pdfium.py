"""The way in to PDFium, which reads and rearranges PDFs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

POINTS_TO_A_MM = 72 / 25.4
_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def reading_pdfs() -> Iterator[Any]:
    """Yield the library. It may not be used by two threads at once, even on different documents."""
    import pypdfium2

    with _ONE_AT_A_TIME:
        yield pypdfium2


def start_a_new_leaf(document: Any) -> None:
    """Add a blank page if the next one would be printed on the back of the last."""
    if len(document) % 2:
        document.new_page(*document.get_page_size(0)).close()
