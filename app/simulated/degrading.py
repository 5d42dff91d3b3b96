"""What a copier or a phone makes of a page."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from chainmark.generator.render.pdfium import reading_pdfs
from chainmark.simulated.ink import PIXELS_TO_A_MM, Canvas

_PHOTO = (1800, 2400)
_LIGHT_GRID = (120, 90)
_NOISE_TILE = 509


def as_copier(page: Canvas, rng: Generator, dpi: int = 200) -> Canvas:
    """Feed a page in a little askew, and scan it in grey."""
    scale = dpi / 25.4 / PIXELS_TO_A_MM
    height, width = (round(side * scale) for side in page.shape)
    if scale < 0.9:
        page = _blurred(page, 0.4 / scale)
    feed = cv2.getRotationMatrix2D((0, 0), rng.uniform(-1, 1), scale * rng.uniform(0.985, 1.005))
    shift = rng.uniform(-1.5, 1.5, 2) * dpi / 25.4
    feed[:, 2] = np.array([width, height]) / 2 + shift - feed[:, :2] @ page.shape[::-1] / 2
    scan = np.asarray(cv2.warpAffine(page, feed, (width, height), borderValue=(255,)), np.uint8)
    black, white, gamma = rng.uniform(10, 35), rng.uniform(242, 254), rng.uniform(0.95, 1.3)
    tones = (black + (white - black) * np.linspace(0, 1, 256) ** gamma).astype(np.uint8)
    scan = np.asarray(cv2.LUT(_blurred(scan, rng.uniform(0.5, 0.8)), tones), np.uint8)
    return _compressed(_noisy(scan, rng.uniform(1.5, 3.5), rng), int(rng.integers(55, 80)))


def as_phone(page: Canvas, rng: Generator) -> Canvas:
    """Photograph a page on a table, at an angle and in uneven light."""
    height, width = page.shape
    corners = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32)
    view = cv2.getPerspectiveTransform(corners, _as_seen(corners, rng))
    photo = _table(rng)
    cv2.warpPerspective(page, view, _PHOTO, photo, borderMode=cv2.BORDER_TRANSPARENT)
    veiled = cv2.convertScaleAbs(photo, alpha=0.88, beta=255 * 0.12)
    lit = np.asarray(cv2.multiply(veiled, _light(rng), scale=1 / 255), np.uint8)
    return _compressed(_noisy(_blurred(lit, rng.uniform(0.6, 1.1)), rng.uniform(2, 5), rng), int(rng.integers(70, 90)))


def write_pdf(pages: Iterable[Canvas], path: str | Path, dpi: int = 200) -> None:
    """Save pages as a copier does, with one JPEG on each."""
    with reading_pdfs() as pdfium, pdfium.PdfDocument.new() as document:
        for page in pages:
            height, width = (side * 72 / dpi for side in page.shape)
            picture = pdfium.PdfImage.new(document)
            picture.load_jpeg(BytesIO(_jpeg(page, 85)), inline=True)
            picture.set_matrix(pdfium.PdfMatrix().scale(width, height))
            sheet = document.new_page(width, height)
            sheet.insert_obj(picture)
            sheet.gen_content()
            sheet.close()
        document.save(path)


def _as_seen(corners: NDArray[np.float32], rng: Generator) -> NDArray[np.float32]:
    """Return where a page's corners are in the photo, which holds them all."""
    centred = corners - corners.mean(axis=0)
    depth = 1 + centred @ rng.uniform((-0.06, -0.04), (0.06, 0.14)) / -corners.max()
    turn = rng.uniform(-0.06, 0.06)
    seen = centred @ np.array([[1, turn], [-turn, 1]]) / depth[:, None]
    seen -= seen.min(axis=0)
    seen *= rng.uniform(0.86, 0.95) * (_PHOTO / seen.max(axis=0)).min()
    seen += (_PHOTO - seen.max(axis=0)) * rng.uniform(0.3, 0.7, 2)
    return np.asarray(seen, np.float32)


def _table(rng: Generator) -> Canvas:
    grain = rng.normal(rng.uniform(50, 150), 9, (6, 160)).clip(0, 255).astype(np.uint8)
    return np.asarray(cv2.resize(grain, _PHOTO), np.uint8)


def _light(rng: Generator) -> Canvas:
    """Return light that falls away from a lamp, with the soft shadow of the phone at the bottom."""
    down, across = np.meshgrid(*(np.linspace(0, 1, count) for count in _LIGHT_GRID), indexing="ij")
    lamp, phone = rng.uniform(0, 1, 2), rng.uniform((0.1, 0.8), (0.9, 1.1))
    light = rng.uniform(215, 245) * (1 - rng.uniform(0.08, 0.2) * ((across - lamp[0]) ** 2 + (down - lamp[1]) ** 2))
    outside = np.hypot(across - phone[0], down - phone[1]) - rng.uniform(0.2, 0.4)
    light *= 1 - rng.uniform(0.1, 0.35) / (1 + np.exp(outside / rng.uniform(0.015, 0.05)))
    return np.asarray(cv2.resize(light.astype(np.uint8), _PHOTO), np.uint8)


def _blurred(page: Canvas, sigma: float) -> Canvas:
    return np.asarray(cv2.GaussianBlur(page, (0, 0), sigma), np.uint8)


def _noisy(page: Canvas, sigma: float, rng: Generator) -> Canvas:
    """Repeat one tile of noise, which is many times quicker than drawing a number for each pixel."""
    tile = np.rint(rng.normal(0, sigma, (_NOISE_TILE, _NOISE_TILE))).astype(np.int8)
    height, width = page.shape
    noise = np.tile(tile, (height // _NOISE_TILE + 1, width // _NOISE_TILE + 1))[:height, :width]
    return np.asarray(cv2.add(page, noise, dtype=cv2.CV_8U), np.uint8)


def _jpeg(page: Canvas, quality: int) -> bytes:
    return cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def _compressed(page: Canvas, quality: int) -> Canvas:
    return np.asarray(cv2.imdecode(np.frombuffer(_jpeg(page, quality), np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)
