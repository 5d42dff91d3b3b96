"""One word has one meaning: no two modules, and no two public types, share a name."""

import ast
from collections import Counter

from support import ROOT, read

SOURCE = [path for folder in ("app", "generator", "grader") for path in (ROOT / folder).rglob("*.py")]


def repeated(names):
    return [name for name, times in Counter(names).items() if times > 1]


def types_in(path):
    for node in ast.parse(read(path)).body:
        if isinstance(node, ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
            yield node.targets[0].id


def test_no_two_modules_share_a_name():
    assert not repeated(path.name for path in SOURCE if path.name != "__init__.py")


def test_no_two_types_share_a_name():
    names = [name for path in SOURCE for name in types_in(path)]
    assert not repeated(name for name in names if name[0].isupper() and not name.isupper())
