"""Helpers that the tests share."""

import csv
import os
import re
import unicodedata
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

import chainmark
from chainmark.api.setting import deal
from chainmark.cli import commands
from chainmark.generator.bank.load import parse_bank
from chainmark.grader.marking.rules import mark_question

ROOT = Path(__file__).resolve().parent.parent
RUNTIME = ROOT / "node_modules/pyodide"
CLASS = ["Ada Example", "Bao Sample", "Chidi Madeup"]
MOLECULE = "states: [On, Off, Bleached], matrix: '0.8 0.4 0; 0.15 0.6 0; 0.05 0 1', start: On"
ROBIN = "states: [Feeder, Hedge], matrix: '0.6 0.8; 0.4 0.2', start: Feeder"
KIOSKS = "states: [A, B, C], matrix: '.3 .4 .5; .3 .4 .3; .4 .2 .2'"


def require(present, what):
    if not present and os.environ.get("CI"):
        pytest.fail(f"{what} must be installed in CI")
    if not present:
        pytest.skip(f"{what} is not installed")


def bank(*questions, top=""):
    """Make a bank from the insides of one-line questions."""
    return parse_bank(f"{top}\nquestions:\n" + "".join(f"  - {{{question}}}\n" for question in questions), "bank.yaml")


def documented_questions():
    """Return the examples in the manual's list of kinds, as one-question banks by the kinds that they show."""
    from chainmark.generator.bank.library import compose

    text = (ROOT / "docs/kinds.md").read_text(encoding="utf-8")
    examples = [parse_bank(block, "kinds.md") for block in re.findall(r"```yaml.*?\n(.*?)```", text, re.S)]
    questions = [question for example in examples for question in example.questions]
    return {part.kind.ask(): compose("Example", [question]) for question in questions for part in question.parts}


def mark_typed(question, *typed, top=""):
    """Mark answers to one question, returning (outcome, earned, reason) for each part."""
    record = deal(bank(question, top=top), seed=1).questions[0]
    variant = record.variants[0]
    marks = mark_question(record.facts(variant), list(zip(variant.parts, record.policies, typed, strict=True)))
    return [(mark.outcome, mark.earned, mark.reason) for mark in marks]


def new(source, students=CLASS, out="work", **options):
    return chainmark.new(source, out, students=students, **{"seed": 1, "formats": ["html"], **options}).assignment


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))
    return name


def read(name):
    return Path(name).read_text(encoding="utf-8-sig")


def read_rows(name):
    with open(name, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def write_rows(name, rows, encoding="utf-8", **dialect):
    with open(name, "w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return name


def totals(marked):
    return {script.student.label: script.earned if script.parts else None for script in marked.scripts}


def without_points(marked):
    """Return the fields of `mark --json` that the first release had. It had no name for a misread probability."""
    marks = [{name: value for name, value in mark.items() if name != "points"} for mark in marked.marks()]
    return [mark | {"reason": "wrong"} if mark["reason"] == "misread_probability" else mark for mark in marks]


def pdf_pages(path):
    return [" ".join(unicodedata.normalize("NFKC", page.extract_text()).split()) for page in PdfReader(path).pages]


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False)


def three_figures(x):
    """Round half up with the decimal module, independently of the grader."""
    from decimal import ROUND_HALF_UP, Context

    x = Fraction(x)
    return Fraction(Context(prec=3, rounding=ROUND_HALF_UP).divide(x.numerator, x.denominator))


def serious_violations(page):
    axe = ROOT / "node_modules/axe-core/axe.min.js"
    require(axe.exists(), "axe-core")
    page.evaluate(axe.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    return [(each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")]


def fill_in(fields, key):
    """Type a key from key.csv into one part's fields, as a student would."""
    if fields.locator("textarea").count():
        fields.locator("textarea").fill(key.replace("; ", "\n"))
    elif fields.locator(".boxes").count():
        in_letters = re.search(r"[pq]", key) and "=" not in key
        entries = re.findall(r"[^\s;]+" if in_letters else r"-?\d[\d./e-]*", key)
        for box, entry in zip(fields.locator("input").all(), entries, strict=True):
            box.fill(entry)
    elif fields.locator("input").count():
        for label in key.split("; "):
            fields.get_by_label(label, exact=True).check()


def download(page, name, role="link"):
    with page.expect_download() as started:
        page.get_by_role(role, name=name).click()
    return started.value.path()
