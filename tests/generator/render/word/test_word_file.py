"""Word files are read back with python-docx, and laid out by LibreOffice."""

import io
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import docx
import pytest
from lxml import etree
from msgspec.structs import replace
from PIL import Image
from support import CLASS, ROBIN, bank, documented_questions, new, pdf_pages, require, run

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.bank.library import compose
from chainmark.generator.render.views import Views
from chainmark.generator.render.word import omml, word_file
from chainmark.grader.text.document import plain
from chainmark.grader.text.markup import maths

QUESTION = ROBIN + ", given: matrix, parts: [{ask: state, steps: 3}, steady_state]"
DIAGRAM = ROBIN + ", given: diagram, parts: [matrix]"


def written(assignment, kind="worksheet"):
    views = Views(assignment)
    everyone = range(len(assignment.sheets))
    sheets = map(
        views.sheet, views.worksheets(assignment.enrolled) if kind == "worksheet" else views.solutions(everyone)
    )
    word_file.write_docx(Path(kind), kind, sheets, views.common(), assignment.language)
    return docx.Document(f"{kind}.docx")


def dealt(*questions, students=CLASS[:1], top="", **options):
    return deal(bank(*questions, top=top), students=students, seed=1, **options)


def styled(document, style):
    return [paragraph for paragraph in document.paragraphs if paragraph.style.name == style]


def all_xml(name):
    with zipfile.ZipFile(name) as package:
        return "".join(package.read(part).decode() for part in package.namelist() if part.endswith((".xml", ".rels")))


def laid_out(name):
    program = shutil.which("soffice")
    require(program, "LibreOffice")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run([program, profile, "--headless", "--convert-to", "pdf", name], check=True, timeout=600)
    return pdf_pages(Path(name).with_suffix(".pdf"))


def outline(xml):
    """Write Office Math as nested calls, such as f(num(1) den(2))."""

    def shown(node):
        name = etree.QName(node).localname
        if name == "r":
            return "".join(node.itertext()).replace("\u200b", "∅")
        inside = " ".join(shown(child) for child in node if not child.tag.endswith("Pr"))
        return inside if name in ("e", "oMath") else f"{name}({inside})"

    return shown(etree.fromstring(f'<root xmlns:m="urn:m">{xml}</root>')[0])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\frac{1}{2}", "f(num(1) den(2))"),
        ("s_n = T^n s_0", "sSub(s sub(n)) = sSup(T sup(n)) sSub(s sub(0))"),
        ("x_1^2", "sSubSup(x sub(1) sup(2))"),
        (r"\begin{pmatrix}1 & 2 \\ 3 & 4\end{pmatrix}^2", "sSup(d(m(mr(1 2) mr(3 4))) sup(2))"),
        ("3(1 - (a))^n", "3 sSup(d(1 − d(a)) sup(n))"),
        ("[0, 1)", "[ 0 , 1 )"),
        ("= -x +", "∅ = − x + ∅"),
        (r"\text{a < b}", "a < b"),
    ],
)
def test_mathematics_keeps_its_structure(source, expected):
    assert outline(omml.equation(maths(source))) == expected


def test_a_long_line_is_broken_outside_brackets():
    line = maths("1111 + 2222 + (3333 + 4444) = 5")
    assert omml.broken(line, 40) == [line]
    assert list(map(plain, omml.broken(line, 28))) == ["1111 + 2222 + (3333 + 4444)", "= 5"]
    assert list(map(plain, omml.broken(line, 16))) == ["1111 + 2222", "+ (3333 + 4444)", "= 5"]


@pytest.mark.parametrize(("paper", "millimetres"), [("a4", 210), ("letter", 216)])
def test_each_student_has_a_section_with_their_name_and_code(paper, millimetres):
    assignment = dealt(QUESTION, students=CLASS)
    assignment.paper = paper
    sections = written(assignment).sections
    codes = [assignment.sheets[student.sheet].code for student in assignment.students]
    headers = [section.header.paragraphs[0].text for section in sections]
    assert headers == [f"{name}\tSheet {code}" for name, code in zip(CLASS, codes, strict=True)]
    assert {round(section.page_width.mm) for section in sections} == {millimetres}


def test_only_the_solutions_hold_the_answers():
    assignment = dealt(QUESTION)
    written(assignment), written(assignment, "solutions")
    for answer in ("0.664", "0.336", "0.667", "Answer:"):  # 0.6, 0.68, 0.664 at the feeder; 2/3 in the end
        assert answer in all_xml("solutions.docx") and answer not in all_xml("worksheet.docx")


def test_a_table_is_a_table_and_a_diagram_is_described():
    document = written(dealt(ROBIN + ", given: table, parts: [matrix]", DIAGRAM, students=CLASS[:1]))
    assert [[cell.text for cell in row.cells] for row in document.tables[0].rows] == [
        ["", "From Feeder", "From Hedge"],
        ["To Feeder", "0.6", "0.8"],
        ["To Hedge", "0.4", "0.2"],
    ]
    [description] = document.element.xpath("//wp:docPr/@descr")
    assert "Feeder to Hedge: 0.4" in description
    [shape], [name] = document.inline_shapes, document.element.xpath("//a:blip/@r:embed")
    picture = Image.open(io.BytesIO(document.part.related_parts[name].blob))
    assert picture.width / picture.height == pytest.approx(shape.width / shape.height, rel=0.02)


def test_the_compact_layout_has_no_room_for_working():
    assignment = dealt(QUESTION, ROBIN + ", parts: [diagram]")
    roomy = written(assignment)
    assert styled(roomy, "Answer Line") and len(roomy.tables) == 1
    assignment.layout = "compact"
    compact = written(assignment)
    assert not styled(compact, "Answer Line") and not compact.tables
    assert [part.text[-3:] for part in styled(compact, "Part")] == ["[2]", "[3]", "[3]"]


def test_large_print_is_for_one_student_and_enlarges_the_diagram():
    assignment = dealt(DIAGRAM, students=CLASS[:2])
    assignment.students[1] = replace(assignment.students[1], large_print=True)
    document = written(assignment)
    start = [paragraph.style.name for paragraph in document.paragraphs].index("Title Large")
    assert all(paragraph.style.font.size.pt >= 18 for paragraph in document.paragraphs[start:])
    assert not any("Large" in paragraph.style.name for paragraph in document.paragraphs[:start])
    headers = [section.header.paragraphs[0].style for section in document.sections]
    assert [(style.name, style.font.size.pt) for style in headers] == [("Header", 10), ("Header Large", 18)]
    usual, large = document.inline_shapes
    assert 1.7 * usual.width < large.width <= document.sections[1].page_width - 2 * document.sections[1].left_margin


@pytest.mark.parametrize(("columns", "displayed"), [(7, 0), (9, 1)])
def test_a_matrix_too_wide_for_its_sentence_is_displayed_smaller(columns, displayed):
    matrix = r"$\begin{pmatrix}" + " & ".join(["0.123456"] * columns) + r"\end{pmatrix}$"
    question = ROBIN + f", parts: [{{ask: written, marks: 1, prompt: Why., answer: 'It is {matrix}'}}]"
    assert len(styled(written(dealt(question), "solutions"), "Wide Equation")) == displayed


def test_the_language_is_set():
    document = written(deal("quick-quiz", seed=1, language="fr"))
    assert document.core_properties.language == "fr-FR"
    assert document.styles.element.xpath("//w:lang/@w:val") == ["fr-FR"]
    assert document.sections[0].header.paragraphs[0].text.startswith("Nom")


def test_users_text_stays_text():
    hostile = '</w:t><w:fldSimple w:instr="DDE x"/> & { PAGE } ]]>'
    assignment = dealt("states: ['<a&>', 'b\"'], matrix: '0.6 0.8; 0.4 0.2', given: diagram, parts: [matrix]")
    assignment.title = f"{hostile}\x13\x00\ufffe{'long ' * 60}"
    assignment.instructions = f"{hostile}\x0b."
    assignment.students[0] = replace(assignment.students[0], label=f"{hostile}\x1b")
    document = written(assignment)
    assert styled(document, "Title")[0].text.startswith(f"{hostile}   long")
    assert hostile in styled(document, "Instructions")[0].text
    assert document.sections[0].header.paragraphs[0].text.startswith(hostile)
    assert document.core_properties.title.startswith(hostile)
    assert '<a&> to b": 0.4' in document.element.xpath("//wp:docPr/@descr")[0]
    assert re.findall(r'<w:fldSimple w:instr="(.*?)"', all_xml("worksheet.docx")) == ["PAGE"]


def test_a_large_class_runs_on_into_a_second_file(monkeypatch):
    monkeypatch.setattr(word_file, "SHEETS_TO_A_FILE", 2)
    assert len(written(dealt(DIAGRAM, students=CLASS)).sections) == 2
    [last] = docx.Document("worksheet-2.docx").sections
    assert CLASS[2] in last.header.paragraphs[0].text


def test_libreoffice_numbers_each_sheet_afresh_and_skips_a_dropped_question():
    assignment = dealt(QUESTION, QUESTION, QUESTION, students=CLASS[:2])
    assignment.layout, assignment.questions[1].dropped = "compact", True
    written(assignment)
    pages = list(filter(None, laid_out("worksheet.docx")))
    for name, page in zip(CLASS[:2], pages, strict=True):
        assert name in page
        labels = re.findall(r"\b\d\.(?= ?A Markov)|\([ab]\)|\[\d\]", page)
        assert labels == ["1.", "(a)", "[2]", "(b)", "[3]", "3.", "(a)", "[2]", "(b)", "[3]"]


def test_libreoffice_understands_every_kind_of_part():
    examples = {example.questions[0].where: example.questions[0] for example in documented_questions().values()}
    assignment = deal(compose("Every kind", list(examples.values())), seed=1)
    document = written(assignment, "solutions")
    assert len(styled(document, "Part")) == len(assignment.part_names())
    text = " ".join(laid_out("solutions.docx"))
    defined = set(document.styles.element.xpath("//@w:styleId"))
    assert set(re.findall(r'Style w:val="(.*?)"', all_xml("solutions.docx"))) <= defined
    assert text.count("Answer:") == len(assignment.part_names())
    assert "¿" not in text  # its sign for a formula that it cannot read
    assert written(assignment).element.xpath("//m:m")


def test_word_files_are_made_on_request_and_kept_up_to_date():
    new(bank(QUESTION))
    assert not list(Path("work").rglob("*.docx"))
    assert run("render", "work", "--format", "docx").exit_code == 0
    chainmark.add("work", ["Dee Late"])
    found = {path.as_posix(): len(docx.Document(path).sections) for path in Path("work").rglob("*.docx")}
    assert found == {
        "work/handout/worksheet.docx": 4,
        "work/handout/added/04-Dee-Late.docx": 1,
        "work/teacher/added/04-Dee-Late-solutions.docx": 1,
        "work/teacher/solutions.docx": 4,
    }
    assert not list(Path("work").rglob("*.tex"))
