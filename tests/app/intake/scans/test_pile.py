"""Sorting pages into scripts, and what is final. These start from readings; other tests start from pictures."""

from itertools import count
from pathlib import Path

import pytest
from classroom import ADA, BAO, CHIDI, mark, queries, standing
from support import CLASS, ROBIN, bank, new, read, run

import chainmark
from chainmark.api.deciding import Desk
from chainmark.generator.issue.printed import Copy, PrintedPage, PrintedPart, Rect
from chainmark.intake.scans.by_hand import Placing
from chainmark.intake.scans.pile import Pile
from chainmark.store import folder as folders
from chainmark.store import records as store
from chainmark.store.paper import BoxReading, PageReading, PartReading, ScanFile, ScannedPage
from chainmark.store.printings import Printing, Printings

WORK, SOMEWHERE = Path("work"), Rect(10, 10, 20, 10)
# Page 1 asks for T, and page 2 for s2 = (0.68, 0.32) and a formula. Everyone has the same numbers.
PAGES = ({"1a": 4}, {"1b": 2, "1c": 1})
T, S2 = "0.6 0.8 0.4 0.2", "0.68 0.32"
IDS = count()


def set_work(students=CLASS):
    source = bank(ROBIN + ", given: words, parts: [matrix, {ask: state, steps: 2}, {ask: formula, of: Hedge}]")
    assignment = new(source, students, versions=None if students else 1)
    parts = [tuple(PrintedPart(name, SOMEWHERE, (SOMEWHERE,) * n) for name, n in page.items()) for page in PAGES]
    pages = tuple(PrintedPage((SOMEWHERE,) * 4, SOMEWHERE, each) for each in parts)
    labels = students or [""]
    copies = [
        Copy("AAAAA", sheet.code, label, (210, 297), 0, pages)
        for sheet, label in zip(assignment.sheets, labels, strict=True)
    ]
    folders.write_json(WORK / ".printed/one.json", Printing(copies=copies))


def page(who, number, text="", doubt="", writer=None, formula="", **more):
    """Return the reading of a page, with `text` in the boxes of its first part."""
    [copy] = [copy for copy in Printings(WORK).copies if copy.student == who]
    (name, cells), *rest = PAGES[number - 1].items()
    parts = {name: PartReading(tuple(BoxReading(each, doubt) for each in text.split() or [""] * cells))}
    for name, _ in rest:
        parts[name] = PartReading((BoxReading(formula, "not_read" if formula else ""),))
    fields = {"finding": "placed", "parts": parts, "written_on": bool(text), "ink": (writer or who).encode()} | more
    return PageReading(f"page{next(IDS)}", sheet=copy.sheet, token=copy.token, number=number, **fields)


def stray(finding):
    return PageReading(f"page{next(IDS)}", finding)


def scan(*readings):
    assignment, records = folders.load(WORK), store.load(WORK)
    records.scans.append(ScanFile("pile.pdf", str(next(IDS)), len(readings), len(readings)))
    pile = Pile(records, assignment, Printings(WORK))
    for position, reading in enumerate(readings, start=1):
        pile.add(ScannedPage(reading, len(records.scans) - 1, position), lambda a, b: a.ink == b.ink)
    store.save(WORK, records)
    return chainmark.review(WORK)


def verdicts(marked, place=0):
    marks = [part.mark for part in marked.handed_in[place].parts]
    return [(mark.outcome, mark.reason, mark.suggested if mark.outcome == "review" else mark.earned) for mark in marks]


RIGHT, BLANK = ("correct", "correct", 2), ("review", "blank", 0)


@pytest.mark.parametrize(
    ("text", "doubt", "expected"),
    [
        (S2, "", RIGHT),
        ("17/25 32%", "", RIGHT),
        (S2, "faint_writing", ("review", "faint_writing", 2)),
        (S2, "crossed_out", ("review", "crossed_out", None)),
        ("0.664 0.336", "", ("review", "one_step_long", 1)),
        ("0.12 0.88", "", ("review", "wrong", 0)),
        ("0.63 0.32", "unclear_writing", ("review", "unclear_writing", None)),
        ("", "", BLANK),
    ],
)
def test_only_a_clean_reading_with_full_marks_is_final(text, doubt, expected):
    set_work()
    marked = scan(page(ADA, 2, text, doubt, formula="?"), page(ADA, 1, T))
    assert verdicts(marked) == [RIGHT, expected, ("review", "not_read", None)]


def test_feedback_names_a_slip_only_once_the_teacher_has_accepted_it():
    set_work()
    scan(page(ADA, 1, T), page(ADA, 2, "0.664 0.336"))
    chainmark.mark(WORK, feedback=["html"])
    assert "one step too many" not in read("work/results/feedback/01-Ada-Example.html")
    chainmark.decide(WORK, ADA, "1b", 1)
    assert "one step too many" in read("work/results/feedback/01-Ada-Example.html")


def test_feedback_names_no_slip_from_a_reading_that_was_in_doubt():
    set_work()
    scan(page(ADA, 1, T), page(ADA, 2, "0.664 0.336", "unclear_writing"))
    chainmark.decide(WORK, ADA, "1b", 1, feedback=["html"])
    assert "one step too many" not in read("work/results/feedback/01-Ada-Example.html")


def test_a_corrected_reading_is_followed_through_and_reopens_a_mark_that_is_then_too_low():
    set_work()
    scan(page(ADA, 1, "0.9 0.3 0.5 0.2", "unclear_writing"), page(ADA, 2, "0.65 0.35", formula="?"))
    chainmark.decide(WORK, ADA, "1b", 0)
    assert run("review", "work", "--read", ADA, "1a", "0.5 0.8; 0.5 0.2").exit_code == 0
    assert verdicts(chainmark.review(WORK))[:2] == [
        ("incorrect", "misread_probability", 1),
        ("follow_through", "earlier_error", 2),
    ]
    assert verdicts(chainmark.correct(WORK, ADA, "1c", "1/3 - (1/3)(-0.2)^n"))[2] == ("correct", "correct", 4)
    assert verdicts(chainmark.correct(WORK, ADA, "1a", None))[0] == ("review", "unclear_writing", None)


def test_a_missing_page_is_named_and_the_total_waits_for_it():
    set_work()
    marked = scan(page(ADA, 1, T))
    assert standing(marked) == {ADA: (2, "provisional")} and "page 2 of 2" in marked.problems[0].why
    assert not scan(page(ADA, 2, S2)).problems


def test_an_unused_sheet_is_an_absence_but_an_unused_page_is_blank():
    set_work()
    marked = scan(page(ADA, 2), page(BAO, 1), page(BAO, 2), stray("blank"))
    assert not marked.handed_in and not queries(marked)
    marked = scan(page(ADA, 1, T))
    assert marked.missing == [BAO, CHIDI] and verdicts(marked) == [RIGHT, BLANK, BLANK]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((S2, ""), (S2, ""), RIGHT),
        ((S2, ""), ("0.63 0.32", "unclear_writing"), RIGHT),
        (("0.63 0.32", "unclear_writing"), (S2, ""), RIGHT),
        (("0.63 0.32", ""), (S2, ""), ("review", "rescan_differs", 2)),
        ((S2, "crossed_out"), (S2, ""), ("review", "crossed_out", None)),
        (("", ""), (S2, ""), RIGHT),
        ((S2, ""), ("", ""), RIGHT),
    ],
)
def test_a_rescan_gives_the_better_reading(first, second, expected):
    set_work()
    scan(page(ADA, 1, T), page(ADA, 2, *first))
    marked = scan(page(ADA, 2, *second))
    assert verdicts(marked)[1] == expected and not queries(marked)


def test_a_rescan_leaves_a_decision_alone():
    set_work()
    scan(page(ADA, 1, T), page(ADA, 2, "0.63 0.32", "unclear_writing"))
    chainmark.decide(WORK, ADA, "1b", 1)
    assert verdicts(scan(page(ADA, 2, S2)))[1] == ("incorrect", "teacher", 1)


def test_two_students_on_copies_of_one_sheet_can_both_be_marked():
    set_work()
    scan(page(ADA, 1, T), page(ADA, 2, S2))
    chainmark.decide(WORK, ADA, "1c", 3)
    marked = scan(page(ADA, 2, S2, writer=BAO), page(ADA, 1, T, writer=BAO))
    assert queries(marked) == [("repeated", ADA)] and standing(marked) == {ADA: (0, "provisional")}
    chainmark.settle(WORK, 2, student=BAO)
    assert standing(chainmark.decide(WORK, BAO, "1c", 0)) == {ADA: (7, "final"), BAO: (4, "final")}


def test_a_script_with_a_name_written_on_it_waits_and_takes_its_marks_to_its_writer():
    set_work()
    scan(page(ADA, 1, T, name_written=True), page(ADA, 2, S2))
    marked = chainmark.decide(WORK, ADA, "1c", 1)
    assert queries(marked) == [("name written", ADA)] and standing(marked) == {ADA: (5, "provisional")}
    assert standing(chainmark.settle(WORK, 1, student=CHIDI)) == {CHIDI: (5, "final")}
    chainmark.settle(WORK, 1, undo=True)
    assert standing(chainmark.settle(WORK, 1, keep=True)) == {ADA: (5, "final")}


def test_sheets_with_no_name_are_put_together_in_order_and_wait_to_be_named():
    set_work(None)
    unused = [page("", 1), page("", 2)]
    marked = scan(
        page("", 1, T, writer=ADA), page("", 2, S2, writer=ADA), *unused, page("", 1), page("", 2, S2, writer=BAO)
    )
    assert queries(marked) == [("unknown", "")] * 2
    chainmark.settle(WORK, 1, student=ADA)
    marked = chainmark.settle(WORK, 2, student=BAO)
    assert [verdicts(marked, place)[:2] for place in (0, 1)] == [[RIGHT, RIGHT], [BLANK, RIGHT]]


def test_loose_pages_are_offered_beside_their_neighbour_and_can_be_placed():
    set_work()
    marked = scan(page(ADA, 1, T), stray("no codes"), stray("codes disagree"), stray("other assignment"))
    loose = [problem for problem in marked.problems if problem.what == "loose page"]
    assert [problem.pages for problem in loose] == [(2,), (3,)] and f"after {ADA}'s page 1" in loose[0].why
    assert run("review", "work", "--place", 2, ADA, "extra", "--place", 3, ADA, 2).exit_code == 0
    marked = chainmark.review(WORK)
    assert not queries(marked) and verdicts(marked)[1] == ("review", "page_not_placed", None)
    listed = run("review", "work", "--submissions").stdout
    assert f"more working in #1 ({ADA})" in listed and f"page 2 of #1 ({ADA})" in listed
    assert verdicts(scan(page(ADA, 2, S2)))[1] == RIGHT


def test_a_page_can_be_given_to_another_student_or_set_aside_and_brought_back():
    set_work()
    scan(page(ADA, 1, T))
    assert standing(chainmark.place(WORK, 1, BAO, 1)) == {BAO: (2, "provisional")}
    assert standing(chainmark.place(WORK, 1, None)) == {}
    assert standing(Desk(WORK).place([Placing(1, "page", script=1)])) == {ADA: (2, "provisional")}


@pytest.mark.parametrize(
    ("placing", "message"),
    [
        (Placing(9, "aside"), "no scanned page 9"),
        (Placing(2, "page", ADA, number=3), "from 1 to 2"),
        (Placing(2, "extra", BAO), "no script on paper"),
    ],
)
def test_a_page_that_cannot_go_there_is_refused_and_nothing_changes(placing, message):
    set_work()
    scan(page(ADA, 1, T), stray("no codes"))
    before = read("work/marking.json")
    with pytest.raises(chainmark.ChainmarkError, match=message):
        Desk(WORK).place([Placing(1, "page", script=1), placing])
    assert read("work/marking.json") == before


def test_a_table_typed_later_replaces_what_was_read():
    set_work()
    scan(page(ADA, 1, T), page(ADA, 2, "? ?", "unclear_writing"))
    assert verdicts(mark([ADA, "0.68; 0.32"], header=["student", "1b"]))[:2] == [RIGHT, RIGHT]
