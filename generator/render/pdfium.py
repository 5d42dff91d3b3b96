"""The way in to PDFium, which reads and rearranges PDFs."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def reading_pdfs() -> Iterator[Any]:
    """Yield the library. It may not be used by two threads at once, even on different documents."""
    import pypdfium2

    with _ONE_AT_A_TIME:
        yield pypdfium2
