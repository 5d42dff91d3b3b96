"""Finds every message that a student may read, and brings the catalogues up to date with them.

python tools/catalogues.py    adds new messages to each templates/languages/*.po, untranslated, and drops old ones
"""

import ast
import json
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import nodes

from chainmark.generator.render import engine
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import ENGLISH, SOURCE

ROOT = Path(__file__).resolve().parent.parent
TRANSLATED = sorted(GRAMMARS.keys() - {SOURCE})
_PLACES = {"say": [0], "phrase": [0], "message": [0], "say_for": [1, 2], "phrase_for": [1, 2]}
Message = str | tuple[str, ...]


def in_python(source: str) -> Iterator[Message]:
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call):
            continue
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        arguments = [call.args[place] for place in _PLACES.get(name, ())]
        if not arguments or ast.unparse(arguments[0]) == "english":  # it is only being handed on
            continue
        if not all(isinstance(argument, ast.Constant) for argument in arguments):
            raise ValueError(f"line {call.lineno}: a message must be written out whole, not built from pieces")
        texts = tuple(argument.value for argument in arguments)
        yield texts if len(texts) > 1 else texts[0]


def _in_template(path: Path) -> Iterator[Message]:
    dialect = path.parent.name if path.parent.name in ("latex", "typst") else "html"
    tree = engine.environment(dialect, None, ENGLISH).parse(path.read_text(encoding="utf-8"))
    for call in tree.find_all(nodes.Call):
        if getattr(call.node, "name", None) == "phrase":
            yield call.args[0].value


def _in_file(path: Path) -> Iterator[Message]:
    if path.suffix == ".py":
        yield from in_python(path.read_text(encoding="utf-8"))
    elif path.suffix == ".j2":
        yield from _in_template(path)
    elif path.suffix == ".js":
        yield from map(json.loads, engine.SCRIPT_MESSAGE.findall(path.read_text(encoding="utf-8")))
    elif path.name == "reasons.toml":
        yield from (reason["advice"] for reason in engine.reasons().values())


def messages() -> Catalog:
    """Return every message, with the files that it is in."""
    found = Catalog()
    for folder in ("grader", "generator", "app", "templates"):
        for path in sorted((ROOT / folder).rglob("*")):
            for message in _in_file(path):
                found.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)])
    return found


def path_of(code: str) -> Path:
    return ROOT / "templates" / "languages" / f"{code}.po"


def catalogue(code: str) -> Catalog:
    if not path_of(code).exists():
        return Catalog(locale=code, header_comment=f"# What students read, in {GRAMMARS[code].name}.", fuzzy=False)
    with path_of(code).open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(code: str) -> None:
    translations = catalogue(code)
    translations.update(messages(), no_fuzzy_matching=True, update_creation_date=False)
    for message in translations:
        message.flags.clear()
    path_of(code).parent.mkdir(exist_ok=True)
    with path_of(code).open("wb") as file:
        write_po(file, translations, width=120, ignore_obsolete=True, include_lineno=False)
    # Babel's placeholders for a team and its dates would say nothing true.
    text = path_of(code).read_text(encoding="utf-8")
    unused = r'^"(?:Project-Id|Report-Msgid|POT-|PO-|Last-Trans|Language-Team|Generated-By).*\n'
    path_of(code).write_text(re.sub(unused, "", text, flags=re.MULTILINE), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for each in TRANSLATED:
        update(each)
