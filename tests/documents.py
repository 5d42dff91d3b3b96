"""Helpers for the tests of printed documents."""

import shutil
import subprocess
from pathlib import Path

from support import bank, documented_questions, new, pdf_pages, require

from chainmark.generator.bank.library import compose

EVERY_FORMAT = ["pdf", "html", "latex"]
TITLE, NAME = "12_B R&D 100% #1", "<b>O'Neil</b>"
NASTY = r'\input{x} #panic() $5 ~^_ "q" *b* [z]'


def every_kind():
    return compose(
        "Every kind", [each.questions[0] for each in {b.text: b for b in documented_questions().values()}.values()]
    )


def compile_latex(engine, path):
    require(shutil.which(engine), engine)
    done = subprocess.run(
        [engine, "-interaction=nonstopmode", "-halt-on-error", "-jobname=tex", path.name],
        cwd=path.parent,
        capture_output=True,
        check=False,
    )
    log = done.stdout.decode("utf-8", "replace")
    assert done.returncode == 0 and "Overfull" not in log and "Missing character" not in log, log[-2000:]
    return pdf_pages(path.with_name("tex.pdf"))


def print_page(page, path):
    """Return the text of each page that a browser prints."""
    page.goto(Path(path).resolve().as_uri())
    page.pdf(path="printed.pdf", prefer_css_page_size=True)
    return pdf_pages("printed.pdf")


def worksheets_in_each_format(page):
    """Return the pages from Typst, from LaTeX and from the browser."""
    tex = compile_latex("pdflatex", Path("work/handout/worksheet.tex"))
    return pdf_pages("work/handout/worksheet.pdf"), tex, print_page(page, "work/handout/worksheet.html")


def nasty_assignment():
    states = f"['{NASTY}', 'a<b & c']"
    source = bank(
        f"states: {states}, given: diagram, context: 'It costs $5 or $8.', parts: [matrix]", top=f"title: '{TITLE}'"
    )
    return new(source, [NAME, "Nguyễn Thị Mai"], formats=EVERY_FORMAT)
