"""What the marking page is given: its groups, its cards, and the desks behind them."""

import io
import zipfile
from pathlib import Path

import pytest
from support import ROBIN, bank, new, write_rows

import chainmark
from chainmark.api import deciding
from chainmark.grader.shapes.shape import Boxes, Lines
from chainmark.web import create_app
from chainmark.web.cards import laid_out
from chainmark.web.desks import MOST_KEPT, Desks

SQUARE, COLUMN = [Boxes(("A", "B"), ("A", "B"))], [Boxes(("A", "B"))]
ROWS = [["1", "2"], ["3", "4"]]


@pytest.mark.parametrize(
    ("text", "fields", "pieces"),
    [
        ("1 2; 3 4", SQUARE, [ROWS]),
        ("[1, 2; 3, 4]", SQUARE, [ROWS]),
        ("1\t2\n3\t4", SQUARE, [ROWS]),
        ("P = [1 2; 3 4], D = [1 2; 3 4]", SQUARE, ["P = ", ROWS, ", D = ", ROWS]),
        ("P = 1\t2\n3\t4\nD = 1\t2\n3\t4", SQUARE, ["P = ", ROWS, "D = ", ROWS]),
        ("0,5\n1/2", COLUMN, [[["0,5"], ["1/2"]]]),
        ("1 1/2; 2 1/2", COLUMN, ["1 1/2; 2 1/2"]),
        ("1 2; 3", SQUARE, ["1 2; 3"]),
        ("[[1, 2], [3, 4]]", SQUARE, ["[[1, 2], [3, 4]]"]),
        ("1; about", COLUMN, ["1; about"]),
        ("1; 2", [Lines(1, "")], ["1; 2"]),
        ("", SQUARE, []),
        ("x" * 2500, SQUARE, ["x" * 2500]),
        ("x" * 2501, SQUARE, ["x" * 2500 + "…"]),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_only_what_is_plainly_a_matrix_is_shown_as_one(text, fields, pieces):
    assert laid_out(text, fields) == pieces


ANSWERS = {
    "Right": "0.68; 0.32",
    "Wrong": "0.13; 0.87",
    "Unsure": "1 or 2",
    "Blank": "",
    "Slip": "0.664; 0.336",
    "Unsure otherwise": "3 or 4",
    "Unsure again": "1  or 2",
}


@pytest.fixture
def client(tmp_path):
    new(bank(f"{ROBIN}, parts: [matrix, {{ask: state, steps: 2, marks: 2}}]"), list(ANSWERS))
    rows = [[name, "0.6 0.8; 0.4 0.2", typed] for name, typed in ANSWERS.items()]
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a", "1b"], *rows]))
    return create_app(tmp_path).test_client()


def groups(client):
    found = client.get("/assignments/work/answers?part=1b").json["groups"]
    return [([answer["student"] for answer in group["answers"]], group["folded"]) for group in found]


def decide(client, student, earned):
    return client.post("/assignments/work/decide", json=[{"student": student, "part": "1b", "earned": earned}])


def test_groups_come_in_order_of_need_with_the_same_answers_together(client):
    rest = [(["Slip"], False), (["Wrong"], False), (["Blank"], True), (["Right"], True)]
    assert groups(client) == [(["Unsure", "Unsure again", "Unsure otherwise"], False), *rest]
    decide(client, "Unsure", 2)
    decide(client, "Wrong", 2)
    assert groups(client) == [(["Unsure otherwise", "Unsure again", "Unsure"], False), *rest]


def test_no_page_marks_the_class_again_until_something_else_changes_it(client, monkeypatch):
    calls, mark_class = [], deciding.mark_class
    monkeypatch.setattr(deciding, "mark_class", lambda *given, **named: calls.append(1) or mark_class(*given, **named))
    assert decide(client, "Wrong", 1).status_code == 200
    for end in ("", "/review", "/answers?student=Wrong", "/report", "/submissions"):
        assert client.get(f"/assignments/work{end}").status_code == 200
    assert len(calls) == 1
    chainmark.decide("work", "Wrong", "1b", 2)
    assert (
        client.get("/assignments/work/answers?student=Wrong").json["groups"][0]["answers"][1]["decision"]["earned"] == 2
    )


def test_a_download_from_an_older_page_has_the_latest_marks(client):
    decide(client, "Wrong", 1.5)
    assert client.get("/assignments/work/files/results/marks.xlsx").status_code == 200
    with zipfile.ZipFile(io.BytesIO(client.get("/assignments/work/feedback.zip").data)) as archive:
        assert b"3.5 out of 4" in archive.read("02-Wrong.html")


@pytest.mark.parametrize(
    ("address", "sent"),
    [("cards", [["Nobody", "1b"]]), ("cards", [["Right", "9z"]]), ("cards", {}), ("decide", [{"part": 1}])],
)
def test_a_request_for_what_is_not_there_says_to_reload(client, address, sent):
    reply = client.post(f"/assignments/work/{address}", json=sent)
    assert reply.status_code == 400 and "Reload the page" in reply.json["error"]


def test_only_the_desks_last_used_are_kept():
    desks = Desks()
    made = [desks.of(Path(str(n))) for n in range(MOST_KEPT)]
    assert desks.of(Path("0")) is made[0]
    desks.of(Path("another"))
    assert desks.of(Path("0")) is made[0] and desks.of(Path("1")) is not made[1]
