"""The files in which answers arrive: tables, forms' downloads, codes and strays."""

import textwrap

import pytest
from classroom import ADA, BAO, STEADY, T, code, mark, problems, queries, standing
from support import ROBIN, bank, new, write, write_rows

import chainmark

WHEN = "2026-03-03 09:00:11"


@pytest.fixture
def with_diagram():
    listed = write("class.csv", f"name,id,email\n{ADA},0429,ada@example.org\n{BAO},0430,bao@example.org\n")
    new(bank(ROBIN + ", parts: [diagram, steady_state]"), listed)


def twice(header, who):
    """Give a row with a mark for the diagram, and then the same row with its steady state corrected."""
    mark([*who, "3", "1; 0"], header=[*header, "1a", "1b"])
    return mark([*who, "3", STEADY], header=[*header, "1a", "1b"])


@pytest.mark.parametrize(
    ("header", "who"),
    [
        (["student", "received"], [ADA, WHEN]),
        (["Received", "name"], ["3/3/2026 9:00", ADA]),
        (["Date handed in", "name"], [WHEN, ADA]),
        (["student", "timestamp"], [ADA, WHEN]),
        (["id", "name", "received"], ["0429", ADA, WHEN]),
    ],
)
def test_a_teacher_s_column_of_times_changes_nothing(with_diagram, header, who):
    assert standing(twice(header, who)) == {ADA: (6, "final")}


@pytest.mark.parametrize(
    ("header", "who"),
    [
        (["Timestamp", "Name"], [WHEN, ADA]),
        (["Marca temporal", "Nombre completo"], ["3/03/2026 9:00:11", ADA]),
        (["Horodateur", "Adresse e-mail"], ["03/03/2026 09:00:11", "ada@example.org"]),
        (["タイムスタンプ", "メールアドレス"], ["2026/03/03 9:00:11", "ada@example.org"]),
        (["Id", "Startzeit", "Fertigstellungszeit", "E-Mail", "Name"], ["430", WHEN, WHEN, "ada@example.org", ADA]),
        (
            ["Id", "Hora de inicio", "Hora de finalización", "Correo electrónico", "Nombre"],
            ["1", WHEN, WHEN, "ada@example.org", ADA],
        ),
        (
            ["ID", "Heure de début", "Heure de fin", "Adresse de messagerie", "Nom", "Qui es-tu ?"],
            ["1", WHEN, WHEN, "anonyme", "", ADA],
        ),
    ],
)
def test_a_form_in_any_language_is_marked_but_awards_and_corrects_nothing(with_diagram, header, who):
    marked = twice(header, who)
    assert [part.mark.reason for part in marked.scripts[0].parts] == ["teacher_marks", "repeated"]
    assert problems(marked) == [("repeated", ADA)] and "gives no marks for diagrams" in marked.notes[-1]
    assert standing(chainmark.settle("work", 2)) == {ADA: (3, "provisional")}


@pytest.mark.parametrize(("score", "feedback"), [("Puntuación", "Comentarios"), ("Punktzahl", "Feedback")])
def test_a_quiz_s_scores_beside_its_answers_are_passed_over(work, score, feedback):
    header = [f"{part}{extra}" for part in ("1a", "1b") for extra in ("", f" [{score}]", f" [{feedback}]")]
    marked = mark([WHEN, ADA, T, "-- / 0", "", STEADY, "-- / 0", ""], header=["Marca temporal", "Nombre", *header])
    assert standing(marked) == {ADA: (5, "final")}


@pytest.mark.parametrize("joint", ["\n> ", "\r\n>> ", "=\n", "<br>\n&gt; ", "\u200b", "\n| "])
def test_a_code_that_mail_has_broken_and_quoted(work, joint):
    quoted = "Ada wrote:\n> " + joint.join(textwrap.wrap(code(work), 40))
    assert standing(chainmark.mark("work", write("reply.txt", quoted))) == {ADA: (5, "final")}


@pytest.mark.parametrize("stray", [b"\xff\xd8\xff\xe0\x00\x10JFIF\x00", b"PK\x03\x04 broken", b"Dear Sir"])
def test_a_stray_among_files_is_listed_and_the_rest_are_marked(work, stray):
    marked = chainmark.mark("work", ("photo.jpg", stray), write("ada.txt", code(work)))
    assert standing(marked) == {ADA: (5, "final")} and marked.problems[0].submissions == [(1, "photo.jpg")]


def test_a_name_that_is_no_file_stops_the_batch(work):
    with pytest.raises(chainmark.ChainmarkError, match="check the name"):
        chainmark.mark("work", write("ada.txt", code(work)), "mistyped.csv")


def test_a_broken_table_is_listed_until_it_is_mended(work):
    broken = write_rows("answers.csv", [["student", "1a", "7c"], [BAO, T, STEADY]])
    assert queries(chainmark.mark("work", broken, write("ada.txt", code(work)))) == [("unreadable", "")]
    assert not mark([BAO, T, STEADY]).problems


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_the_teacher_is_shown_names_that_were_not_saved_as_unicode(work, encoding):
    table = write_rows("answers.csv", [["student", "1a", "1b"], ["Zoë O'Marrow", T, STEADY]], encoding)
    shown = [note for note in chainmark.mark("work", table).notes if "Zoë O'Marrow" in note and "UTF-8" in note]
    assert len(shown) == (encoding == "cp1252")
