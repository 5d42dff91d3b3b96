"""Run the PP-OCRv6 small recogniser, on this computer, over one line of writing."""

import hashlib
import os
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from chainmark.grader.errors import ChainmarkError

MODEL = "models/PP-OCRv6_rec_small.onnx"
SHA256 = "6f327246b50388f3c176ae304bd95767ea6dc0c9ae92153ef8cbe210b3c14884"
"""Every threshold on the model's confidence was measured with this file, so no other is used."""

HEIGHT = 48
_WIDEST = 640
_WIDTH_STEP = 16

SYMBOLS = "0123456789.-/%"
GAP = len(SYMBOLS)
"""The column of `Steps` for no character. The one after it is for any character that no number holds."""

_LOOK_ALIKES = {
    "0": "OoDQ°〇○ОоΟο",
    "1": "lIi|!丨Λ",
    "2": "Zzd",
    "3": "Зз",
    "4": "hЧч",
    "5": "Ss",
    "6": "bб",
    "7": "",
    "8": "",
    "9": "gq",
    ".": "·•。．・,，、",
    "-": "−–—_一~－",
    "/": "／",
    "%": "％",
}

Steps = NDArray[np.float32]
"""A row for each step along the line: the probability of each of `SYMBOLS`, of a gap, and of anything else."""

_loading = threading.Lock()


def recognise(line: NDArray[np.uint8]) -> Steps:
    """Return what the model sees along a picture of dark writing on white."""
    with _loading:
        session, folding = _model()
    width = min(_WIDEST, max(1, round(line.shape[1] * HEIGHT / line.shape[0])))
    padded = np.full((HEIGHT, width + -width % _WIDTH_STEP), 255, np.float32)
    padded[:, :width] = cv2.resize(line, (width, HEIGHT), interpolation=cv2.INTER_AREA)
    batch = np.repeat(padded[None, None] / 127.5 - 1, 3, axis=1)
    characters = session.run(None, {"x": batch})[0][0]
    known = np.stack([characters[:, columns].sum(axis=1) for columns in folding], axis=1)
    steps: Steps = np.column_stack([known, np.maximum(0, 1 - known.sum(axis=1))])
    return steps


def checked_model(package: Path) -> bytes:
    """Return the model that is in the folder of the package rapidocr."""
    path = package / MODEL
    if path.is_file():
        model = path.read_bytes()
        if hashlib.sha256(model).hexdigest() == SHA256:
            return model
    raise ChainmarkError(
        f"The model that reads handwriting, {path}, is missing or is not the one that Chainmark was tested with. "
        'Install it again with: python -m pip install --force-reinstall --no-deps "rapidocr==3.10.0"'
    )


@cache
def _model() -> tuple[Any, list[list[int]]]:
    """Return the session, and which of its outputs make up each of `SYMBOLS` and the gap."""
    # Importing rapidocr would load much that is not needed, including its code for downloading models.
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'rapidocr'", name="rapidocr")
    session = _session(checked_model(Path(package.origin).parent))
    alphabet = ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]
    groups = [{symbol, *_LOOK_ALIKES[symbol]} for symbol in SYMBOLS] + [{"", " "}]
    return session, [[place for place, character in enumerate(alphabet) if character in group] for group in groups]


def _session(model: bytes) -> Any:
    # onnxruntime reports to its maker unless this is set before it is loaded. The call covers Windows's own tracing.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every width of line.
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
