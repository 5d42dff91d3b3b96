"""One picture out of a file of scans, and the limits on such files."""

from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from chainmark.grader.errors import ChainmarkError

MAX_PAGES = 2000
"""In one file."""
MAX_PIXELS = 80_000_000
"""In one image, alone or within a PDF. A3 at 600 dpi has 70 million."""
LONGEST_SIDE = 4800
"""A larger picture is reduced as it is opened. Two pages side by side are read at 3,400 pixels."""

Grey = NDArray[Any]
"""One byte to a pixel, in rows."""
Points = NDArray[Any]
"""An x and a y in each row."""


@dataclass(frozen=True)
class Picture:
    grey: Grey
    one_bit: bool = False
    """Whether the file says that it is stored in black and white only."""
    jbig2: bool = False
    """Whether any of it is compressed in the way that can put one digit in the place of another."""
    fault: str = ""
    """Why it could not be opened, in which case `grey` only stands in for it."""


def unopened(fault: str = "This page of the file is damaged. Scan or photograph it again.") -> Picture:
    return Picture(np.full((297, 210), 200, np.uint8), fault=fault)


def stream_of(source: Path | bytes) -> BinaryIO:
    return BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def damaged(name: str) -> ChainmarkError:
    return ChainmarkError(f"{name}: this file is damaged or was cut short, and cannot be opened; scan or copy it again")


def too_large(name: str) -> ChainmarkError:
    return ChainmarkError(
        f"{name}: an image may have at most {MAX_PIXELS // 1_000_000} million pixels, and one here has more; "
        "scan at 200 or 300 dpi, or photograph at the camera's usual size"
    )


def check_pages(name: str, pages: int) -> None:
    if pages > MAX_PAGES:
        raise ChainmarkError(f"{name}: a scan may have at most {MAX_PAGES:,} pages; split it into several files")


def check_pixels(name: str, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise too_large(name)
