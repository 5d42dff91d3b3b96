import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import run, write

from chainmark import ChainmarkError
from chainmark.generator.files import MAX_FILE
from chainmark.roster.class_list import read_class
from chainmark.roster.listing import Clarification, read_file

CASES = json.loads(Path(__file__).with_name("class-lists.json").read_text(encoding="utf-8"))
CLEAN = "name,id,email\nZoë O'Marrow,0427,zoe@example.org\nBao Sample,0428,bao@example.org\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN, "utf-8-sig"),
        (CLEAN.replace("name,id,email", "Name of student,Candidate number,Student e-mail address"), "utf-8"),
        (CLEAN.replace(",", "\t"), "utf-16"),
        (CLEAN.replace(",", ";").replace("\n", "\r\n"), "cp1252"),
        ("Year 12 maths,,\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"), "utf-8"),
        (CLEAN.replace("name,id,email", " Student Name , ID,E-mail"), "utf-8"),
        (
            "Surname,First name,Student ID,Email\nO'Marrow,Zoë,0427,zoe@example.org\nSample,Bao,0428,bao@example.org",
            "utf-8",
        ),
    ],
)
def test_a_class_list_as_people_save_it(text, encoding):
    students = read_class(write("class.csv", text, encoding)).students
    assert [(s.name, s.id, s.email) for s in students] == [
        ("Zoë O'Marrow", "0427", "zoe@example.org"),
        ("Bao Sample", "0428", "bao@example.org"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Surname\nAlice,Li",
        "First name,Middle name,Last name,Course name\nAlice,Mary Jo,Li,Maths HL",
        "StudentName,ID\nAlice Li,1",
        "Student names\nStudent\nAlice Li",
        "Name,Preferred name\nAlice Li,Al",
        "Student,Name\n1001,Alice Li",
        "Legal Surname,Legal Forename,Parent name\nLi,Alice,Bo Li",
    ],
)
def test_the_name_is_found_among_other_columns(text):
    assert [student.name for student in read_class(write("class.csv", text)).students] == ["Alice Li"]


def test_a_class_list_as_a_workbook_or_one_name_a_line():
    book = openpyxl.Workbook()
    for row in (["Class 12"], [], ["NAME", "id"], ["Ada Example", 427]):
        book.active.append(row)
    book.save("class.xlsx")
    assert [(s.name, s.id) for s in read_class("class.xlsx").students] == [("Ada Example", "427")]
    assert [s.name for s in read_class(write("class.txt", "Example, Ada\n\n李明\n")).students] == [
        "Example, Ada",
        "李明",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no students"),
        ("name,id\n", "no students"),
        ("name,id\nAda,1\n,2\n", "class.csv:3: a name"),
        ("name,id\nAda,1\nBao,1\n", 'class.csv:3: the id "1" is on line 2 too'),
        ("who,mail address\nAda,ada@example.org\n", "which columns hold"),
        ('name,id\n"Ada,1\nBao,2\n', "class.csv:2: a quotation mark"),
        ("PK\x03\x04 broken", "not a spreadsheet"),
        ("Ada\n" * 100_001, "limit of 100,000"),
    ],
    ids=lambda text: text[:20],
)
def test_a_broken_class_list_leaves_no_folder(text, message):
    result = run("new", "quick-quiz", "--students", write("class.csv", text), "--out", "deep/work")
    assert result.exit_code == 1 and message in result.stderr
    assert [path.name for path in Path().iterdir()] == ["class.csv"]


def test_a_file_over_the_limit_is_refused():
    with open("class.csv", "wb") as file:
        file.truncate(MAX_FILE + 1)
    with pytest.raises(ChainmarkError, match="limit of 200 MB"):
        read_class("class.csv")


def words(names):
    return [sorted(name.replace(",", " ").split()) for name in names]


def read_text(text):
    return read_class(write("class.csv", text))


def workbook(**sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


@pytest.mark.parametrize("case", [case for case in CASES if not case.get("may_ask")], ids=lambda case: case["why"])
def test_the_layouts_of_school_systems(case):
    students = read_class(write(case["file"], case["text"], case["encoding"])).students
    assert words(student.name for student in students) == words(case["names"])
    assert [student.email for student in students][: len(case.get("emails", []))] == case.get("emails", [])


@pytest.mark.parametrize("case", [case for case in CASES if case.get("may_ask")], ids=lambda case: case["why"])
def test_an_ambiguous_list_is_never_passed_in_silence(case):
    path = write(case["file"], case["text"], case["encoding"])
    result = run("new", "quick-quiz", "--students", path, "--out", "work", "--format", "html")
    if case["encoding"] == "utf-8":
        assert result.exit_code == 1 and "is a student or" in result.stderr
    else:
        assert "as UTF-8" in result.output


def test_only_a_guessed_encoding_brings_advice():
    [note] = read_class(write("class.csv", CLEAN, "cp1252")).notes
    assert "Zoë O'Marrow" in note and "UTF-8" in note
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        assert read_class(write("class.csv", CLEAN, encoding)).notes == []


@pytest.mark.parametrize(
    "text",
    [
        "1. Ada Example\n2. Bao Sample",
        "• Ada Example\n• Bao Sample",
        "Ada Example,\nBao Sample,",
        "Ada Example\n\nBao Sample",
        "name,,\nAda Example,,\nBao Sample,,",
        "Name,\nAda,Example\nBao,Sample",
        "1\tAda Example\t12B\n2\tBao Sample\t12B",
        "Ada\tExample\tF\nBao\tSample\tM",
        "Student\tAda\tExample\nStudent\tBao\tSample",
        "Ada,Example,ada@example.org\nBao,Sample,bao@example.org",
        "Leerling;Nummer\nAda Example;1001\nBao Sample;1002",
        "Klas 6B\nLeerling;Nummer\nAda Example;1001\nBao Sample;1002",
        "Student's name,Tutor\nAda Example,Pat Madeup\nBao Sample,Kim Madeup",
        "Name,\nFirst,Last\nAda,Example\nBao,Sample",
        "Preferred name,First name,Last name\nAda Jo,Ada,Example\nB,Bao,Sample",
        "Parent surname,Forename,Surname,Former surname\nMadeup,Ada,Example,Old\nMadeup,Bao,Sample,",
        "Forename,Legal surname,Preferred surname\nAda,Example,Example\nBao,Sample,Sample",
        "Name,First name,Last name\n,Ada,Example\n,Bao,Sample",
    ],
)
def test_other_layouts(text):
    assert [student.name for student in read_text(text).students] == ["Ada Example", "Bao Sample"]


@pytest.mark.parametrize(
    ("text", "student"),
    [
        ("0427\tAda Example\tada@example.org", ("0427", "ada@example.org")),
        ("1\tAda Example\t12", ("", "")),
        ("Nombre,Correo\nAda Example,ada@example.org", ("", "ada@example.org")),
        ("Name,Parent email\nAda Example,pat@example.org", ("", "")),
        ("Name,Username\nAda Example,aexample", ("", "aexample")),
    ],
)
def test_ids_and_emails_are_known_by_what_they_hold(text, student):
    assert [(each.id, each.email) for each in read_text(text).students] == [student]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada\tExample\nJames\tLast\nBao\tSample", ["Ada Example", "James Last", "Bao Sample"]),
        ("Student 1\nStudent 2\nStudent 3", ["Student 1", "Student 2", "Student 3"]),
        ("Sam Lee (2)\nAda Example\nBao Sample", ["Sam Lee (2)", "Ada Example", "Bao Sample"]),
        ("name\nAda Example\nSam Lee\nSam Lee 2", ["Ada Example", "Sam Lee", "Sam Lee 2"]),
        ("name,id,form\nAda Example,1,B\nBao Sample,,B", ["Ada Example", "Bao Sample"]),
        ("first,last,id\nAda,Example,1\nBao,,2", ["Ada Example", "Bao"]),
        ("name,id,form\nAda Example,1,12B\nBao,,12B", ["Ada Example", "Bao"]),
        ("name,id\nAda Example,1\nBao,", ["Ada Example", "Bao"]),
        ("full name,house\nAda,Red\nBao,Blue", ["Ada", "Bao"]),
        ("name\n1001\n1002", ["1001", "1002"]),
        ("अनु उदाहरण\n李明\nنور مثال", ["अनु उदाहरण", "李明", "نور مثال"]),
    ],
)
def test_an_unusual_student_is_kept(text, names):
    assert [student.name for student in read_text(text).students] == names


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Ada Example\nBao Sample\nTotal", "Total"),
        ("name\n-----\nAda Example\nBao Sample", "-----"),
        ("Ada Example\nBao Sample\n2 students", "2 students"),
        ("Ada Example\nBao Sample\nAnzahl 2", "Anzahl 2"),
        ("name\nAda Example\nBao Sample\nPrinted 01/09/2026", "Printed 01/09/2026"),
        ("name,id\nAda Example,1\nBao Sample,2\nTotal,2", "Total 2"),
        ("name,id\nAda Example,1\nname,id\nBao Sample,2", "name id"),
        ("name,id,mark\nAda Example,1,7\nBao Sample,2,8\nMoyenne,,7.5", "Moyenne 7.5"),
        ("name,form\nAda Example,12B\n,12C\nBao Sample,12C", "12C"),
        ("name,role\nPat Madeup,Teacher\nAda Example,Student\nBao Sample,Student", "Pat Madeup Teacher"),
        ("Chidi Madeup\nname\nAda Example\nBao Sample", "Chidi Madeup"),
    ],
)
def test_a_row_that_is_left_out_is_named(text, named):
    listed = read_text(text)
    assert [student.name for student in listed.students] == ["Ada Example", "Bao Sample"]
    [note] = listed.notes
    assert f'"{named}"' in note and "left out" in note.lower()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Ada Example\nGroup 7\nBao Sample", '"Group 7", is taken to be a student'),
        ("name,id\nAda Example,1\nSet Two,\nBao Sample,2", '"Set Two", is taken to be a student'),
        ("Surname,Form\nExample,12B", 'under "Surname" alone'),
        ("Imię\tNazwisko\nAda\tExample", '"Imię Nazwisko", is taken to be a student'),
    ],
)
def test_a_doubt_is_told(text, said):
    [note] = read_text(text).notes
    assert said in note


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Name,Cognome\nAda,Example\nBao,Sample", "only a part of each name"),
        ("Roepnaam,Surname\nAda,Example\nBao,Sample", "only a part of each name"),
        ("First name,Paternal surname,Maternal surname\nAda,Ejemplo,Uno", "another part of each name"),
        ("Student,Naam\n1001,Ada Example", "only a part of each name"),
        ("James\tLast\nAda\tExample", "only a part of each name"),
        ("Imię;Nazwisko;Numer\nAda;Example;1001", "which columns"),
        ("Ada Example\tPat Madeup\nBao Sample\tKim Madeup", "which columns"),
        ("Ada\tLee\nBao\tLee\nChidi\tLee", "which columns"),
        ("Ada Example, Bao Sample, Chidi Madeup", "which columns"),
        ("ada@example.org\nbao@example.org", "which columns"),
        ("id,email\n1,ada@example.org", "which columns"),
        ("Förnamn\tEfternamn\nAda\tExample", "a student or a heading"),
        ("Leerling\nAda Example\nBao Sample", "a student or a heading"),
        ("Élève\nAda Example\nBao Sample", "a student or a heading"),
        ("Year 12 Maths\nAda Example\nBao Sample", "a student or a heading"),
        ("Further Maths\n\nAda Example\nBao Sample", "a student or a heading"),
    ],
)
def test_what_is_not_understood_is_asked(text, question):
    with pytest.raises(ChainmarkError, match=question) as error:
        read_text(text)
    assert f"line 1: {text[:2]}" in str(error.value) and '"first name" and "last name"' in str(error.value)


def test_a_merged_heading_and_a_formatted_id():
    book = workbook(Class=[["Name", None, "ID"], ["Mary Jo", "Example", 427]])
    book["Class"].merge_cells("A1:B1")
    book["Class"]["C2"].number_format = "0000"
    book.save("class.xlsx")
    assert [(s.name, s.id) for s in read_class("class.xlsx").students] == [("Mary Jo Example", "0427")]


def test_one_of_several_sheets_is_never_chosen_in_silence():
    workbook(Notes=[["Bring calculators"]], B=[["name"], ["Ada Example"]]).save("class.xlsx")
    assert read_class("class.xlsx").notes == ['Only the sheet "B" was read.']
    workbook(A=[["Bao Sample"]], B=[["Ada Example"]]).save("class.xlsx")
    with pytest.raises(ChainmarkError, match="2 sheets"):
        read_class("class.xlsx")


def test_the_commands_show_the_names_and_the_rows_left_out():
    names = "\n".join(f"{letter}a Example" for letter in "ABCDEFG")
    path = write("class.txt", f"{names}\nTotal: 7")
    output = run("new", "quick-quiz", "--students", path, "--out", "work", "--format", "html").stdout
    assert "Read 7 names: Aa Example; Ba Example; Ca Example; Da Example; ...; Fa Example; Ga Example\n" in output
    assert 'Line 8, "Total: 7", is left out' in output
    assert "Read 1 name: Bao Sample\n" in run("add", "work", "--students", write("late.txt", "Bao Sample")).stdout


CELLS = st.sampled_from(["", "name", "Last", "Student", "id", "Ada", "Bao Sample", "Total: 2", "1001", "a@b.org", "-"])


@given(st.lists(st.lists(CELLS, min_size=3, max_size=3).filter(any), min_size=1, max_size=6), st.sampled_from(",\t"))
def test_every_row_below_the_headings_is_a_student_or_has_a_reason(rows, separator):
    reading = read_file("\n".join(map(separator.join, rows)).encode(), "class.csv", Clarification())
    accounted = [entry.line for entry in reading.entries if entry.kept or entry.doubt]
    assert accounted == list(range(reading.layout.heading + 1, len(rows) + 1))
