"""Each export is parsed back here by the LMS's own rules, and compared with the grader's keys and slips."""

import base64
import html
import re
import zipfile
from fractions import Fraction
from functools import lru_cache
from types import SimpleNamespace

import pytest
from lms_players import BLANK, Cloze
from lxml import etree
from support import CLASS, ROBIN, bank, read_rows, run, three_figures, totals, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.grader.marking.marks import Policy
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.text.language import ENGLISH

CODE = re.compile(r"Variant (MK-\w{4})-(\d+)([a-z]?)")
SUFFIX = {"moodle": "xml", "canvas": "zip", "qti21": "zip"}


def export(source, to, versions=3, **options):
    return chainmark.export(source, to, f"{to}.{SUFFIX[to]}", folder="work", versions=versions, seed=1, **options)


def asked(assignment, text):
    """Return (letter, marks, key, slips, shape) for each markable part of the variant whose code is in the text."""
    code, number, _ = CODE.search(text).groups()
    record = assignment.questions[int(number) - 1]
    variant = record.variants[next(s for s in assignment.sheets if s.code == code).variants[int(number) - 1]]
    facts, parts = record.facts(variant), []
    for letter, kind, policy in zip("abcdefgh", variant.parts, record.policies, strict=False):
        shape, slips = kind.shape(facts), [slip for _, slip in kind.slips(facts)]
        if isinstance(shape, Numbers):
            parts.append((letter, policy.marks, shape.pinned(kind.solve(facts)), list(map(shape.pinned, slips)), shape))
        elif isinstance(shape, Choice):
            parts.append((letter, policy.marks, [shape.show(kind.solve(facts), None, ENGLISH)], [], shape))
    return parts


def chosen_text(label, text, shape):
    """Return what a choice stands for. A list of states is offered under a letter."""
    return html.unescape(re.findall(rf"<b>{label}\.</b> (.*?)</p>", text)[-1]) if shape.many else label


def moodle_accepts(body, x):
    return Cloze([(1, "NUMERICAL", body)]).mark([str(float(x))])[0] == 1


def clozes(path="moodle.xml"):
    return etree.parse(path).findall("question[@type='cloze']")


@pytest.mark.parametrize("name", chainmark.bank_names())
def test_moodle_marks_the_key_right_and_each_slip_wrong(name):
    assignment = export(name, "moodle").assignment
    assert clozes()
    for cloze in clozes():
        text = cloze.findtext("questiontext/text")
        blanks, worth = BLANK.findall(text), set()
        assert "Answer:" in cloze.findtext("generalfeedback/text") and "Answer:" not in text
        for _, marks, keys, slips, shape in asked(assignment, text):
            own, blanks = blanks[: len(keys)], blanks[len(keys) :]
            worth.add(Fraction(sum(int(weight) for weight, _, _ in own), marks))
            if isinstance(shape, Choice):
                assert chosen_text(re.search(r"(?:^|~)=([^~]+)", own[0][2])[1], text, shape) == "".join(keys[0].inlines)
                continue
            for (_, _, body), key in zip(own, keys, strict=True):
                assert moodle_accepts(body, key) and moodle_accepts(body, three_figures(key))
                assert not key or not moodle_accepts(body, key * Fraction(11, 10) + 1)
            for slip in slips:
                assert not all(moodle_accepts(body, x) for (_, _, body), x in zip(own, slip, strict=True))
        assert not blanks and len(worth) == 1
        for file in cloze.findall("questiontext/file"):
            assert f"@@PLUGINFILE@@/{file.get('name')}" in text
            assert etree.fromstring(base64.b64decode(file.text)).tag == "{http://www.w3.org/2000/svg}svg"


def canvas_items(package):
    [name] = [name for name in package.namelist() if name.startswith("quiz")]
    quiz = etree.fromstring(package.read(name))
    assert {number.text for number in quiz.iter("{*}selection_number")} == {"1"}
    return [(item, item.findtext("{*}presentation/{*}material/{*}mattext")) for item in quiz.iter("{*}item")]


def canvas_ranges(item):
    return [(Fraction(low.text), Fraction(low.getnext().text)) for low in item.iter("{*}vargte")]


@pytest.mark.parametrize("name", chainmark.bank_names())
def test_canvas_marks_the_key_right_and_each_slip_wrong(name):
    assignment = export(name, "canvas").assignment
    package = zipfile.ZipFile("canvas.zip")
    assert {file.get("href") for file in etree.fromstring(package.read("imsmanifest.xml")).iter("{*}file")} == set(
        package.namelist()
    ) - {"imsmanifest.xml"}
    for item, text in canvas_items(package):
        _, _, keys, slips, shape = next(part for part in asked(assignment, text) if part[0] == CODE.search(text)[3])
        labels = [
            [label.findtext(".//{*}mattext") for label in blank.iter("{*}response_label")]
            for blank in item.iter("{*}response_lid")
        ]

        def accepts(x, ranges=canvas_ranges(item)):  # noqa: B008
            return any(low <= round(x, 4) <= high for low, high in ranges)

        if isinstance(shape, Choice):
            scoring = item.find(".//{*}setvar").getparent().findtext(".//{*}varequal")
            right = item.find(f".//{{*}}response_label[@ident='{scoring}']").findtext(".//{*}mattext")
            assert chosen_text(right, text, shape) == "".join(keys[0].inlines)
        elif labels:
            assert all(
                {f"{float(key):g}", f"{float(key):.3f}", str(key)} <= set(blank)
                for key, blank in zip(keys, labels, strict=True)
            )
            assert all(f"[b{n + 1}]" in text for n in range(len(keys)))
        else:
            entries = [index for index, key in enumerate(keys) if accepts(key)]
            assert any(not any(accepts(slip[index]) for slip in slips) for index in entries)
            assert "4 decimal places" in text or any(accepts(three_figures(keys[index])) for index in entries)
        for picture in re.findall(r'src="%24IMS-CC-FILEBASE%24/(.*?)"', text):
            assert package.read(picture).startswith(b"\x89PNG")


@lru_cache(maxsize=1)
def pyslet_item(item):
    from pyslet.qtiv2.xml import QTIDocument

    root = etree.fromstring(item)
    etree.strip_elements(root, "{*}itemBody", "{*}modalFeedback")  # pyslet scores, but cannot show text entries
    document = QTIDocument()
    document.read(src=etree.tostring(root))
    return document.root


def pyslet_score(item, responses):
    from pyslet.qtiv2.variables import ItemSessionState

    state = ItemSessionState(pyslet_item(item))
    state.begin_session()
    state.begin_attempt()
    for name, value in responses.items():
        state[name].set_value(value)
    state.end_attempt()
    return state["SCORE"].value


def qti_items():
    package = zipfile.ZipFile("qti21.zip")
    listed = {file.get("href") for file in etree.fromstring(package.read("imsmanifest.xml")).iter("{*}file")}
    assert listed == set(package.namelist()) - {"imsmanifest.xml"}
    return [
        package.read(ref.get("href")) for ref in etree.fromstring(package.read("test.xml")).iter("{*}assessmentItemRef")
    ]


@pytest.mark.parametrize("name", chainmark.bank_names())
def test_a_qti_scorer_marks_the_key_right_and_each_slip_wrong(name):
    assignment = export(name, "qti21", versions=1).assignment
    for item in qti_items():
        for letter, marks, keys, slips, shape in asked(assignment, item.decode()):

            def score(values, letter=letter, item=item):
                return pyslet_score(item, {f"R{letter.upper()}{n + 1}": float(x) for n, x in enumerate(values)})

            if isinstance(shape, Choice):
                right = etree.fromstring(item).findtext(
                    f"{{*}}responseDeclaration[@identifier='R{letter.upper()}']//{{*}}value"
                )
                assert pyslet_score(item, {f"R{letter.upper()}": right}) == marks
            else:
                assert score(keys) == score(map(three_figures, keys)) == marks
                assert all(score(slip) < marks for slip in slips)


def test_qti_accepts_a_whole_transpose_and_takes_a_mixture_for_an_error():
    export(bank("states: [A, B], matrix: 0.6 0.8; 0.4 0.2, parts: [matrix]"), "qti21")
    [item] = qti_items()
    grids = [(0.6, 0.8, 0.4, 0.2), (0.6, 0.4, 0.8, 0.2), (0.6, 0.8, 0.8, 0.2), (0.6, 0.8, 0.4), (0.6, 0.8)]
    assert [pyslet_score(item, {f"RA{n + 1}": x for n, x in enumerate(grid)}) for grid in grids] == [2, 2, 1, 1, 0]


@pytest.mark.parametrize("to", SUFFIX)
def test_odd_characters_arrive_as_typed(to):
    odd, blank = 'a} #~<&"]]> Ж', "{1:SA:=x} [b1]"
    export(
        bank(
            f"title: '{odd}', states: ['{odd}', '{blank}'], given: diagram, parts: [matrix, absorbing_states]",
            top=f"title: '{odd}'",
        ),
        to,
    )
    if to == "moodle":
        title, text = html.unescape(clozes()[0].findtext("name/text")), clozes()[0].findtext("questiontext/text")
        assert len(BLANK.findall(text)) == 5 and "{1:SA" not in text
    elif to == "canvas":
        item, text = canvas_items(zipfile.ZipFile("canvas.zip"))[0]
        title = next(item.iterancestors("{*}assessment")).get("title")
        assert text.count("[b1]") == 1
    else:
        title, text = etree.fromstring(qti_items()[0]).get("title"), qti_items()[0].decode()
    assert title.startswith(odd) and f"from {odd}" in html.unescape(text) and f"to {blank}" in html.unescape(text)


def test_moodle_names_survive_its_removal_of_tags_and_fit_its_database():
    long = f"title: {'x' * 300}, states: [A, B], parts: [matrix]"
    export(
        bank("states: ['<18', Adult], parts: [{ask: matrix, marks: 3}, diagram]", long, top="title: R&D, p < 1"),
        "moodle",
    )
    first, second = (text.text for text in etree.parse("moodle.xml").iterfind("question/category/text"))
    assert first == "$course$/top/R&D, p < 1/1. &lt;18 // Adult (3 marks)"
    assert len(second.rpartition("/")[2]) <= 255
    assert re.fullmatch(r"x+ MK-\w{4}-2", name := clozes()[-1].findtext("name/text")) and len(name) <= 255


def test_braces_in_moodle_feedback_are_escaped(monkeypatch):
    from chainmark.generator.lms import cloze

    monkeypatch.setitem(cloze.engine.reasons(), "test", {"advice": "Use T^{3} #1"})
    assert cloze._feedback("test", SimpleNamespace(language=ENGLISH, policy=Policy(1))) == r"#Use T^{3\} \#1"


def test_what_cannot_be_marked_is_recast_or_listed():
    tiny = "states: [A, B], matrix: 0.0000412 0; 0.9999588 1, start: A, parts: [{ask: probability, of: A, steps: 1}]"
    notes = export(bank(tiny, ROBIN + ", parts: [formula, exact_steady_state]"), "canvas").notes
    assert [note.split(":")[0].split(",")[0] for note in notes[:3]] == [
        "Part 1a is left out",
        "Part 2a is left out",
        "Part 2b asks for one entry",
    ]
    with pytest.raises(ChainmarkError, match="none of these parts"):
        chainmark.export(bank(ROBIN + ", parts: [diagram]"), "moodle", "none.xml")


QUIZ = bank(
    "states: [A, B], given: diagram, parts: [matrix, exact_steady_state, regular]",
    "states: [A, B], parts: [{ask: probability, steps: 3}]",
)


def flatten(text):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", BLANK.sub("_____", text))).split())


def moodle_rows(assignment):
    """Return a right attempt's cells, for each of two pairs of variants."""
    texts = [cloze.findtext("questiontext/text") for cloze in clozes()]
    attempts = []
    for pair in ((texts[0], texts[4]), (texts[2], texts[3])):
        cells = []
        for text in pair:
            keys = [key for _, _, keys, _, _ in asked(assignment, text) for key in keys]
            cells.append((flatten(text), [str(key) if isinstance(key, Fraction) else "Yes" for key in keys]))
        attempts.append(cells)
    return attempts


def moodle_download(header, *rows, word="part"):
    def cells(attempt):
        return [
            cell
            for text, blanks in attempt
            for cell in (text, "; ".join(f"{word} {n + 1}: {x}" for n, x in enumerate(blanks)).strip() or "-", "key")
        ]

    return write_rows(
        "responses.csv", [header, *([*who, *cells(attempt)] for who, attempt in rows)], encoding="utf-8-sig"
    )


SLOTS = [f"{what} {n}" for n in (1, 2) for what in ("Question", "Response", "Right answer")]
MOODLE = [
    "Last name",
    "First name",
    "Email address",
    "Status",
    "Started",
    "Completed",
    "Duration",
    "Grade/10.00",
    *SLOTS,
]


def person(name, status="Finished"):
    return [*name.split()[::-1], f"{name.split()[0]}@example.org", status, "3 March 2026  9:05 AM", "", "", "5.00"]


def test_a_moodle_download_is_marked_with_what_moodle_cannot_do():
    first, second = moodle_rows(export(QUIZ, "moodle").assignment)
    (text, (a, b, c, d, *rest)), other = second
    rows = [
        (person("Ada Example"), first),
        (person("Bao Sample"), [(text, [a, c, b, d, *rest]), other]),
        (person("Chidi Cut"), [(text, [a, b, c, d, ""]), other]),
        (person("Dara Busy", "In progress"), [(text, []), (other[0], [])]),
        (person("Elif Twice"), first),
        (person("Elif Twice"), [(text, [""] * 7), other]),
    ]
    marked = chainmark.mark("work", moodle_download(MOODLE, *rows))
    assert totals(marked) == {"Ada Example": 8, "Bao Sample": 8, "Chidi Cut": 4, "Elif Twice": 0}
    assert [part.mark.reason for part in marked.scripts[2].parts] == ["correct", "cut_off", "cut_off", "correct"]
    assert [(problem.what, problem.who) for problem in marked.problems] == [
        ("unreadable", "Dara Busy"),
        ("repeated", "Elif Twice"),
    ]
    assert [row[0] for row in read_rows("work/results/gradebook-moodle.csv")[1:]] == [
        "Ada@example.org",
        "Bao@example.org",
    ]
    assert totals(chainmark.settle("work", None))["Elif Twice"] == 8


@pytest.mark.parametrize(
    ("header", "who", "word"),
    [
        (
            ["Surname", "First name", "Institution", "Department", "Email address", "State", "Grade/7.00", *SLOTS],
            ["Example", "Ada", "", "", "a@example.org", "Finished", "7"],
            "part",
        ),
        (
            [
                "Nachname",
                "Vorname",
                "E-Mail-Adresse",
                "Status",
                "Bewertung",
                *["Frage", "Antwort", "Richtig", "Frage", "Antwort", "Richtig"],
            ],
            ["Example", "Ada", "a@example.org", "Beendet", "7"],
            "Teil",
        ),
    ],
)
def test_older_and_translated_moodle_headers(header, who, word):
    first, _ = moodle_rows(export(QUIZ, "moodle").assignment)
    assert totals(chainmark.mark("work", moodle_download(header, (who, first), word=word))) == {"Ada Example": 8}


def test_a_moodle_download_without_question_text_says_which_box_to_tick():
    export(QUIZ, "moodle")
    write_rows("responses.csv", [[*MOODLE[:8], "Response 1"], [*person("Ada Example"), "part 1: 0.6"]])
    assert 'tick "question text"' in run("mark", "work", "responses.csv").stderr


@pytest.mark.parametrize("layout", ["classic", "new"])
def test_a_canvas_download_is_marked(layout):
    chainmark.new(
        QUIZ,
        "work",
        students=write("class.csv", "name,id\nAda Example,S100\nBao Sample,S101\nChidi Madeup,S102"),
        seed=1,
        formats=["html"],
    )
    chainmark.export("work", "canvas", "canvas.zip")
    header, ada, bao = (
        ["name", "id", "sis_id", "attempt"],
        ["A. Example", "301", "S100", "1"],
        [CLASS[1], "302", "", "1"],
    )
    for index, (item, text) in enumerate(canvas_items(zipfile.ZipFile("canvas.zip"))):
        blanks = [
            blank.findtext(".//{*}response_label//{*}mattext").replace(".", "\\,")
            for blank in item.iter("{*}response_lid")
        ]
        right = ",".join(blanks) or str(float(sum(canvas_ranges(item)[0]) / 2))
        header += (
            [f"50{index}: {flatten(text)}", "2.0"]
            if layout == "classic"
            else ["ItemID", "ItemType", flatten(text), "EarnedPoints", "Status"]
        )
        for row, answer, drawn in ((ada, right, index % 3 == index // 3 % 3), (bao, "", index % 3 == 0)):
            cells = [answer, "0.0"] if drawn else ["", ""]
            row += cells if layout == "classic" else ["9001", "numeric", *cells, "Graded"]
    marked = chainmark.mark("work", write_rows("analysis.csv", [[*header, "n correct"], [*ada, "4"], [*bao, "0"]]))
    assert totals(marked) == dict(zip(CLASS, (8, 0, None), strict=True))
    assert read_rows("work/results/gradebook-canvas.csv")[2] == ["Ada Example", "301", "S100", "", "", "8"]
