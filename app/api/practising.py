"""Makes practice for students' own devices."""

import zipfile
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from chainmark.generator.bank.library import load_bank
from chainmark.generator.bank.model import Bank
from chainmark.generator.practice import bundling
from chainmark.generator.practice.runtime import runtime_files
from chainmark.generator.progress import Track, untracked
from chainmark.generator.variants.selection import select
from chainmark.grader.errors import ChainmarkError
from chainmark.store import folder as folders

_OURS = b'<meta name="generator" content="Chainmark practice">'
_HEAD = 100_000


class PracticeFile(Struct, frozen=True):
    path: Path
    questions: int
    notes: list[str]


def _is_practice(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        with path.open("rb") as file:
            return _OURS in file.read(_HEAD)
    with zipfile.ZipFile(path) as package:
        return "index.html" in package.namelist() and _OURS in package.open("index.html").read(_HEAD)


def _check(bank: Bank | str | Path, out: Path) -> None:
    if out.suffix.lower() not in (".html", ".zip"):
        raise ChainmarkError(f"{out}: name it like practice.html for a page, or practice.zip for a SCORM package")
    if out.exists() and not (out.is_file() and _is_practice(out)):
        raise ChainmarkError(f"{out}: this already exists and is not practice, so it is not overwritten; rename it")
    if not isinstance(bank, Bank) and (Path(bank) / folders.ASSIGNMENT).exists():
        raise ChainmarkError(
            f"{bank}: practice holds its own answers, so it is never made from an assignment; give a bank"
        )


def practice(
    bank: Bank | str | Path,
    out: str | Path,
    *,
    runtime: str | Path | None = None,
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    syllabus: str | None = None,
    language: str | None = None,
    track: Track = untracked,
) -> PracticeFile:
    """Write a page (`out` ends in .html) or a SCORM 1.2 package (.zip) on which students practise a bank.

    `runtime` is a folder that holds Pyodide. Without it, Pyodide is downloaded the first time.
    """
    out = Path(out)
    _check(bank, out)
    loaded = load_bank(bank, language)
    chosen = select(loaded, "practice", skills, difficulties, None, syllabus)
    files = runtime_files(None if runtime is None else Path(runtime), track)
    packs = bundling.pack_questions(loaded, chosen, track)
    reason = "A question with a fixed matrix, or few versions, would give away the answers to work that you set from it"
    if not packs:
        raise ChainmarkError(f"{reason}. That is so of all of these; give their probabilities as ranges")
    scorm = out.suffix.lower() == ".zip"
    page = bundling.practice_page(loaded, packs, files, scorm=scorm)
    with folders.replacing(out) as draft:
        if scorm:
            bundling.write_scorm(draft, loaded, page)
        else:
            draft.write_text(page, encoding="utf-8", newline="\n")
    left_out = ", ".join(question.title for question in chosen if question.position not in packs)
    return PracticeFile(
        out,
        len(packs),
        [f"{reason}. Left out: {left_out}. To have them, give their probabilities as wide ranges."] if left_out else [],
    )
