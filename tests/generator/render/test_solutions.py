"""Worked solutions, with each marking point beside the step that earns it."""

import re
from pathlib import Path

import pytest
from documents import EVERY_FORMAT, compile_latex, print_page
from pypdf import PdfReader
from support import CLASS, ROBIN, bank, new, pdf_pages, read, serious_violations, write, write_rows

import chainmark

PDF, TEX, PAGE = (Path(f"work/teacher/solutions.{ending}") for ending in ("pdf", "tex", "html"))
RELEASED = Path(__file__).with_name("released_templates")
STATE = f"{ROBIN}, parts: [{{ask: state, steps: 3, marks: 3}}]"


def in_each_format(page):
    """Return the text of the solutions' pages: from Typst, from LaTeX and from the browser."""
    return pdf_pages(PDF), compile_latex("pdflatex", TEX), print_page(page, PAGE)


def test_each_point_follows_its_step_and_the_letters_are_explained_once(page):
    new(bank(STATE), CLASS[:1], formats=EVERY_FORMAT)
    for (text,) in in_each_format(page):
        assert re.search(r"Multiplying the start.*M1.*0\.664.*The right power.*A1.*Answer:.*Every entry.*A1", text)
        assert text.count("M marks are for method") == 1


def test_a_solution_longer_than_a_page_goes_on_to_the_next_and_loses_nothing(page):
    points = [f"A1 Check number {number:02}" for number in range(20)]
    part = f"{{ask: steady_state, marks: 20, points: {points}}}"
    new(bank(f"states: {list('ABCDEFGHIJKL')}, given: table, parts: [{part}]"), CLASS[:1], formats=EVERY_FORMAT)
    for pages in in_each_format(page):
        assert len(pages) > 1 and "Check number 19" in pages[-1]
    heights = []
    for each in PdfReader(PDF).pages:
        each.extract_text(visitor_text=lambda text, matrix, *_: text.strip() and heights.append(matrix[5]))
    assert min(heights) >= 0
    assert not page.locator(".chunk[style*=zoom]").count()


def test_the_longest_solutions_fit_a_phone(page):
    new("exam-long", CLASS[:1])
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(PAGE.resolve().as_uri())
    edges = page.locator(".point > b").evaluate_all("all => all.map(label => label.getBoundingClientRect().right)")
    assert len(edges) > 20 and max(edges) <= 340
    assert page.evaluate("document.documentElement.scrollWidth") <= 340 and not serious_violations(page)


@pytest.mark.parametrize("name", sorted(path.name for path in RELEASED.iterdir()))
def test_a_teachers_copy_of_a_released_template_works_beside_the_rest(name):
    write(f"ours/{name}", read(RELEASED / name))
    new(bank(STATE), CLASS[:1], formats=EVERY_FORMAT, templates="ours")
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a"], [CLASS[0], "0.68 0.32"]]))
    texts = [read(path) for path in (PAGE, "work/results/feedback/01-Ada-Example.html")]
    texts += [" ".join(pdf_pages(path)) for path in (PDF, "work/results/feedback.pdf")]
    if name.endswith(".tex.j2"):
        texts += compile_latex("pdflatex", TEX)
    assert all("Answer:" in text and "0.664" in text for text in texts)
