from pathlib import Path

import openpyxl
import pytest
from support import run, write

from chainmark import ChainmarkError
from chainmark.class_lists import read_class
from chainmark.generator.files import MAX_FILE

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
        ("who,mail address\nAda,ada@example.org\n", 'none is headed "name"'),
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
