import html
import itertools
import re
import shutil
from pathlib import Path

import pytest
from documents import EVERY_FORMAT, NAME, NASTY, TITLE, compile_latex, every_kind, nasty_assignment
from pypdf import PdfReader
from support import CLASS, MOLECULE, ROBIN, bank, new, pdf_pages, read, require, write

import chainmark
from chainmark import ChainmarkError
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.render import printing
from chainmark.generator.render.geometry import lay_out
from chainmark.grader.text.document import Diagram


@pytest.mark.parametrize(("engine", "notation"), [("pdflatex", "column"), ("lualatex", "row")])
def test_every_kind_renders_in_every_format(engine, notation):
    assignment = new(parse_bank(f"notation: {notation}\n{every_kind().text}", ""), CLASS[:1], formats=EVERY_FORMAT)
    parts = len(assignment.part_names())
    assert "".join(pdf_pages("work/teacher/solutions.pdf")).count("Answer:") == parts
    assert read("work/teacher/solutions.html").count("Answer:") == parts
    assert len(re.findall(r"\[\d\]", "".join(pdf_pages("work/handout/worksheet.pdf")))) == parts
    assert "".join(compile_latex(engine, Path("work/teacher/solutions.tex"))).count("Answer:") == parts
    assert "Answer:" not in "".join(compile_latex(engine, Path("work/handout/worksheet.tex")))


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_the_built_in_questions_compile(engine):
    new("all", CLASS[:1], formats=["latex"])
    assert "glassblower" in "".join(compile_latex(engine, Path("work/teacher/solutions.tex")))


def test_a_teachers_text_stays_text():
    nasty_assignment()
    for text in (" ".join(pdf_pages("work/handout/worksheet.pdf")), html.unescape(read("work/handout/worksheet.html"))):
        assert all(piece in text for piece in (TITLE, NAME, NASTY, "It costs $5 or $8.", "Nguyễn Thị Mai"))
    assert "<b>O" not in read("work/handout/worksheet.html") + read("work/handout/answer-page.html")


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_a_teachers_text_stays_text_in_latex(engine):
    nasty_assignment()
    text = "".join(compile_latex(engine, Path("work/handout/worksheet.tex"))).replace(" ", "")
    assert all(piece.replace(" ", "") in text for piece in (TITLE, NAME, NASTY))


def test_a_name_in_another_script_prints_or_is_named():
    import typst

    with pytest.raises(ChainmarkError, match=r"Ada \U0010fffd.*Install a font"):
        new("quick-quiz", ["Bao", "Ada \U0010fffd"], formats=["pdf"])
    assert not list(Path().iterdir())
    require(any("CJK" in family for family in typst.Fonts().families()), "a CJK font")
    issued = chainmark.new("quick-quiz", "work", students=["李明"])
    assert "李明" in pdf_pages("work/handout/worksheet.pdf")[0] and '"李明"' in issued.notes[0]
    assert "李明" in compile_latex("lualatex", Path("work/handout/worksheet.tex"))[0]
    assert "U+674E" in compile_latex("pdflatex", Path("work/handout/worksheet.tex"))[0]


def assert_ready_for_double_sided_printing(pages, assignment):
    first_pages = {}
    for place, text in enumerate(pages):
        if text or place % 2 == 0:  # only the back of a leaf may be blank
            owner = next(s for s in assignment.students if s.name in text and assignment.sheets[s.sheet].code in text)
            first_pages.setdefault(owner, place)
    assert all(first_pages[student] % 2 == 0 for student in assignment.students)
    assert "3 significant figures" in pages[0]


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_every_page_is_named_and_every_student_starts_a_sheet(paper, width):
    assignment = new(bank(ROBIN + ", parts: [matrix]"), formats=EVERY_FORMAT, paper=paper)
    assert_ready_for_double_sided_printing(pdf_pages("work/handout/worksheet.pdf"), assignment)
    assert round(PdfReader("work/handout/worksheet.pdf").pages[0].mediabox.width) == width
    assert_ready_for_double_sided_printing(compile_latex("pdflatex", Path("work/handout/worksheet.tex")), assignment)


@pytest.mark.parametrize("name", ["quick-quiz", "first-lesson"])
def test_the_html_prints_the_same_way_and_loads_nothing(page, name):
    assignment, requests = new(name), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(Path("work/handout/worksheet.html").resolve().as_uri())
    page.pdf(path="printed.pdf", prefer_css_page_size=True)
    assert_ready_for_double_sided_printing(pdf_pages("printed.pdf"), assignment)
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.get_by_role("img").first.get_attribute("aria-label").startswith("Transition diagram. ")


def test_the_handout_holds_no_secret():
    write("class.csv", "name,id,email\nAda Example,id-98765,ada@example.org\n")
    assignment = new(
        bank("states: [A, B, C], parts: [{ask: state, steps: 5}, steady_state]"),
        "class.csv",
        seed="seed-13579",
        formats=["html", "latex"],
    )
    entries = [entry for key in assignment.questions[0].variants[0].keys for entry in key.split("; ")]
    for path in Path("work/handout").iterdir():
        text = re.sub(r"base64,[^)]*", "", read(path))
        assert not [secret for secret in ("13579", "98765", "example.org", "Answer:", *entries) if secret in text]


def test_solutions_make_none_of_the_three_false_claims():
    questions = [
        MOLECULE + ", parts: [steady_state]",
        "states: [A, B], matrix: 0 1; 1 0, parts: [steady_state]",
        ROBIN + ", parts: [eigenvalues]",
    ]
    new(bank(*questions), CLASS[:1], formats=["latex"])
    slow, periodic, eigen = read("work/teacher/solutions.tex").split(r"\question{")[1:]
    assert r"T^{500} \approx" in slow and r"T^{100} \approx" not in slow
    assert "never settle" in periodic and r"\approx" not in periodic
    assert "-0.2" in eigen


@pytest.mark.parametrize("names", ["ABCDEF", [f"{word} with a very long name indeed" for word in "ABCDEF"]])
@pytest.mark.parametrize("size", [2, 3, 4, 5, 6])
def test_no_label_overlaps_another_or_a_state(size, names):
    pairs = itertools.product(range(size), repeat=2)
    arrows = tuple((a, b) for a, b in pairs if size <= 4 or (a - b) % size in (0, 1, size - 1))
    drawn = lay_out(Diagram(tuple(names[:size]), arrows, ("0.125",) * len(arrows)))
    (width, height), (rx, ry), labels = drawn.label_size, drawn.radii, [arrow.label for arrow in drawn.arrows]
    assert all(abs(a[0] - b[0]) >= width or abs(a[1] - b[1]) >= height for a, b in itertools.combinations(labels, 2))
    assert all(
        abs(x - cx) > rx + width / 2 - 1 or abs(y - cy) > ry + height / 2 - 1
        for x, y in labels
        for cx, cy in drawn.states
    )
    assert all(0 < x < drawn.width and 0 < y < drawn.height for x, y in labels) and drawn.scale > 0.65


def test_a_wide_answer_keeps_its_digits_and_fits_the_page(page):
    new(bank(f"states: {list('ABCDEFGHIJKL')}, parts: [{{ask: power, steps: 9}}]"), CLASS[:1], formats=EVERY_FORMAT)
    assert compile_latex("pdflatex", Path("work/teacher/solutions.tex"))
    page.goto(Path("work/teacher/solutions.html").resolve().as_uri())
    heights = page.locator(".answer mn").evaluate_all("cells => cells.map(cell => cell.getBoundingClientRect().height)")
    assert len(heights) == 144 and max(heights) < 1.5 * min(heights)


def test_a_large_class_is_split_over_several_pdfs(monkeypatch):
    monkeypatch.setattr(printing, "SHEETS_TO_A_PDF", 2)
    new(bank(ROBIN + ", parts: [matrix]"), formats=["pdf"])
    assert CLASS[2] in pdf_pages("work/handout/worksheet-2.pdf")[0]


def test_a_teachers_template_is_used_and_kept():
    write("ours/worksheet.html.j2", '{% extends "html/paper.html.j2" %}{% block opening %}Riverside{% endblock %}')
    new("quick-quiz", templates="ours")
    shutil.rmtree("ours")
    chainmark.add("work", ["Dara Late"])
    assert read("work/handout/worksheet.html").count("Riverside") == 4


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("worksheet.html.j2", "\n{{ nonsense }}", "worksheet.html.j2:2: 'nonsense' is undefined"),
        ("worksheet.html.j2", "{% if %}", "worksheet.html.j2:1"),
        ("worksheet.html.j2", "{{ title.__class__.__mro__ }}", "unsafe"),
        ("workshet.html.j2", "", 'did you mean "worksheet.html.j2"'),
    ],
)
def test_a_broken_template_gets_a_clear_error(name, text, message):
    write(f"ours/{name}", text)
    with pytest.raises(ChainmarkError, match=message):
        new("quick-quiz", templates="ours")
