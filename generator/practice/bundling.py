"""Puts exercises, the grader and its runtime into one page, and that page into a SCORM package."""

import base64
import gzip
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path

import msgspec

from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.parallel import run_jobs
from chainmark.generator.practice.contents import contents
from chainmark.generator.practice.exercises import Supply
from chainmark.generator.progress import Track, as_one
from chainmark.generator.render import engine
from chainmark.grader.text.language import SOURCE

VARIANTS = 40
_SHIPPED = ("generator/issue/assignment.py", "generator/practice/marker.py")
"""Besides the grader. The first only defines how a variant is stored."""


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, mtime=0)).decode("ascii")


def _pack_question(bank: Bank, question: Question, track: Track) -> str | None:
    """Like texts go side by side, where they compress best. A question with too few variants is left out."""
    exercises = Supply(bank, question).apart(VARIANTS)
    if not exercises:
        return None
    shown = [exercise.on_screen() for exercise in track(exercises, VARIANTS, question.title)]
    columns = {
        "question": [each.question for each in shown],
        "solutions": list(zip(*(each.solutions for each in shown), strict=True)),
        "marking": [each.marking for each in shown],
    }
    return _packed(msgspec.json.encode(columns))


def pack_questions(bank: Bank, questions: list[Question], track: Track) -> dict[int, str]:
    """Return the exercises of each question that has enough, by its position."""
    jobs = [partial(_pack_question, bank, question) for question in questions]
    with as_one(track, VARIANTS * len(jobs), "Dealing") as step:
        packs = run_jobs(jobs, VARIANTS * len(jobs) // 4, step)
    return {question.position: pack for question, pack in zip(questions, packs, strict=True) if pack}


def _sources() -> Iterator[tuple[str, Path]]:
    homes = {name: Path(str(files(f"chainmark.{name}") / "__init__.py")).parent for name in ("grader", "generator")}
    for path in sorted(homes["grader"].rglob("*.py")):
        yield f"grader/{path.relative_to(homes['grader']).as_posix()}", path
    for name in _SHIPPED:
        yield name, homes["generator"] / name.removeprefix("generator/")
    for path in sorted(engine.TEMPLATES.glob("languages/*.toml")):
        yield f"templates/languages/{path.name}", path


def _grader() -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, path in _sources():
            archive.writestr(zipfile.ZipInfo(f"chainmark/{name}"), path.read_bytes())
    return packed.getvalue()


def _marker_files(bank: Bank, runtime: dict[str, bytes]) -> dict[str, bytes]:
    shipped = runtime | {"grader.zip": _grader()}
    shipped["worker.js"] = (engine.TEMPLATES / "practice" / "worker.js").read_bytes()
    lock = json.loads(runtime["pyodide-lock.json"])
    shipped["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()  # none is ever fetched
    if bank.language.code != SOURCE:
        shipped["catalogue.json"] = msgspec.json.encode(bank.language.catalogue)
    return shipped


def practice_page(bank: Bank, packs: dict[int, str], runtime: dict[str, bytes], *, scorm: bool) -> str:
    edition = hashlib.sha256("".join(packs.values()).encode()).hexdigest()
    listed = contents(bank, [bank.questions[position] for position in packs], VARIANTS, edition)
    return engine.render(
        "html",
        "practice/page.html.j2",
        language=bank.language,
        title=bank.title,
        contents=msgspec.to_builtins(listed),
        packs=packs,
        files={name: _packed(data) for name, data in _marker_files(bank, runtime).items()},
        scorm=scorm,
    )


def write_scorm(path: Path, bank: Bank, page: str) -> None:
    name = hashlib.sha256(bank.title.encode()).hexdigest()[:16]
    manifest = engine.render("html", "practice/imsmanifest.xml.j2", title=bank.title, name=name)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("imsmanifest.xml", manifest)
        package.writestr("index.html", page)
