"""Opening JPEG, PNG, HEIC and TIFF files."""

import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import Image, ImageOps, TiffImagePlugin

from chainmark.intake.scans.pictures import (
    LONGEST_SIDE,
    Picture,
    check_pages,
    check_pixels,
    damaged,
    stream_of,
    too_large,
    unopened,
)

pillow_heif.register_heif_opener()

_FORMATS = ("JPEG", "PNG", "TIFF", "HEIF")
_DAMAGE = (OSError, SyntaxError, ValueError, TypeError, LookupError, EOFError, RuntimeError, struct.error)
"""Pillow's decoders have no common error."""
_SUBFILE_TYPE, _THUMBNAIL = 254, 1


def page_count(name: str, source: Path | bytes) -> int:
    with _opened(name, source) as image:
        return len(_frames(name, image))


def pictures(name: str, source: Path | bytes, start: int) -> Iterator[Picture]:
    with _opened(name, source) as image:
        for frame in _frames(name, image)[start:]:
            yield _picture(image, frame)


@contextmanager
def _opened(name: str, source: Path | bytes) -> Iterator[Image.Image]:
    with stream_of(source) as stream:
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(stream, formats=_FORMATS)
        except Image.DecompressionBombError:
            raise too_large(name) from None
        except _DAMAGE:
            raise damaged(name) from None
        with image:
            yield image


def _frames(name: str, image: Image.Image) -> list[int]:
    """Return the frames that are pages. A photo's other frames are previews and maps of depth or brightness."""
    check_pixels(name, *image.size)
    if not isinstance(image, TiffImagePlugin.TiffImageFile):
        return [image.tell()]
    frames = []
    for frame in count():
        try:
            with warnings.catch_warnings(action="ignore"):
                image.seek(frame)
        except EOFError:
            break
        except Image.DecompressionBombError:
            raise too_large(name) from None
        except _DAMAGE:
            frames.append(frame)
            if not image.tag_v2:  # Its directory is lost, and with it the way to any later page.
                break
        else:
            check_pixels(name, *image.size)
            if image.tag_v2.get(_SUBFILE_TYPE) != _THUMBNAIL:
                frames.append(frame)
        check_pages(name, frame + 1)
    return frames or [0]


def _picture(image: Image.Image, frame: int) -> Picture:
    try:
        with warnings.catch_warnings(action="ignore"):
            image.seek(frame)
            one_bit = image.mode == "1"
            image.draft("L", (image.width // _reduction(image), image.height // _reduction(image)))
            ImageOps.exif_transpose(image, in_place=True)
            grey = _with_square_pixels(_in_grey(image), image.info.get("dpi", (1, 1)))
    except _DAMAGE:
        return unopened()
    return Picture(np.asarray(grey.reduce(_reduction(grey))), one_bit=one_bit)


def _reduction(image: Image.Image) -> int:
    return min(math.ceil(max(image.size) / LONGEST_SIDE), *image.size)


def _in_grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):
        # Pillow's own conversion would clip 16 bits to 8, and leave a white page.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("L")
    ink, opacity = image.convert("LA").split()
    paper = Image.new("L", image.size, 255)
    paper.paste(ink, mask=opacity)
    return paper


def _with_square_pixels(image: Image.Image, dpi: tuple[float, float]) -> Image.Image:
    """A copier in its fax mode takes half as many rows as columns to the inch."""
    across, down = map(float, dpi)
    if down > 0 and 1.2 < across / down < 2.5:
        return image.resize((image.width, round(image.height * across / down)))
    return image
