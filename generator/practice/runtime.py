"""Gets Pyodide, which runs Python in a browser, and the one library that the grader needs there."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from chainmark.generator.progress import Track
from chainmark.grader.errors import ChainmarkError

PYODIDE = "314.0.7"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_CORE = {
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_WHEELS = {
    "msgspec-0.20.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": (
        "2a4075cee8afc2c0424c63ae1a9b0655e727478df7fa2eb78f86f846fc5fb4bd"
    ),
    "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": (
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"
    ),
}
"""Either will do. The first is part of Pyodide, and the second is msgspec's own build."""
WHEEL = "msgspec.whl"
_STEPS = 100


class _Progress:
    """Shows a download through a `Track`. Its methods are those that pooch calls."""

    def __init__(self, track: Track, name: str) -> None:
        self.total = 0
        self._steps: Iterator[int] = iter(track(range(_STEPS), _STEPS, f"Downloading {name}"))
        self._received = self._shown = 0

    def update(self, size: int) -> None:
        self._received += size
        while self._shown < _STEPS and self._shown * self.total < _STEPS * self._received:
            self._shown += 1
            next(self._steps, None)

    def reset(self) -> None:
        pass

    def close(self) -> None:
        for _ in self._steps:
            pass


def _wanted(folder: Path) -> dict[str, str]:
    wheel = next((name for name in _WHEELS if (folder / name).exists()), next(iter(_WHEELS)))
    return _CORE | {wheel: _WHEELS[wheel]}


def _downloaded(track: Track) -> Path:
    """Return the folder in which the runtime is kept, having fetched whatever it lacks."""
    import pooch

    pooch.get_logger().setLevel("ERROR")
    cache = pooch.create(pooch.os_cache("chainmark") / PYODIDE, ADDRESS, env="CHAINMARK_RUNTIME")
    cache.registry = _wanted(cache.abspath)
    for name in cache.registry:
        try:
            cache.fetch(name, downloader=pooch.HTTPDownloader(progressbar=_Progress(track, name)))
        except (OSError, ValueError) as error:
            problem = "is not the file that was expected" if type(error) is ValueError else "could not be downloaded"
            raise ChainmarkError(
                f"{ADDRESS}{name} {problem}. Practice needs it once. Check your connection, or save these files from"
                f" there into {cache.abspath}: {', '.join(cache.registry)}"
            ) from None
    return Path(cache.abspath)


def runtime_files(folder: Path | None, track: Track) -> dict[str, bytes]:
    """Return the runtime's files by name, from a folder or else from a download. Each is checked by its hash."""
    folder = folder or _downloaded(track)
    files = {}
    for name, digest in _wanted(folder).items():
        if not (folder / name).is_file():
            raise ChainmarkError(f"{folder}: {name} is missing; save it there from {ADDRESS}")
        data = (folder / name).read_bytes()
        if hashlib.sha256(data).hexdigest() != digest:
            raise ChainmarkError(f"{folder / name}: this is not the file of Pyodide {PYODIDE}; get it from {ADDRESS}")
        files[WHEEL if name in _WHEELS else name] = data
    return files
