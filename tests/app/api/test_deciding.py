"""The teacher's marks, points and rulings for the class, and the files that follow from them."""

import json
from pathlib import Path

import pytest
from classroom import ADA, BAO, CHIDI, mark
from support import CLASS, ROBIN, bank, new, pdf_pages, read, read_rows, run, write

import chainmark
from chainmark.api.deciding import Desk, Verdict
from chainmark.generator.render import typesetting
from chainmark.results import publishing, renewing

# By hand: s1 = (0.6, 0.4), s2 = (0.68, 0.32), s3 = (0.664, 0.336) and s4 = (0.6672, 0.3328).
PARTS = ", parts: [{ask: state, steps: 2, marks: 3}, {ask: probability, of: Hedge, steps: 3, marks: 1}]"
RIGHT, ONE_LONG, UNEXPLAINED = "0.68; 0.32", "0.664; 0.336", "0.12; 0.88"


def marked_class(**options):
    new(bank(ROBIN + PARTS), **options)
    return mark([ADA, ONE_LONG, "0.9"], [BAO, ONE_LONG, "0.336"], [CHIDI, UNEXPLAINED, "0.336"])


def first_parts(marked):
    return [(script.parts[0].mark.earned, script.parts[0].mark.reason) for script in marked.handed_in]


@pytest.mark.parametrize(
    ("given", "points"),
    [("M1 A0 A1", [1, 0, 1]), ("(m1)a1a0", [1, 1, 0]), ([1, 0, 1], [1, 0, 1]), (2, [1, 1, 0]), ("1,5", [1, 0.5, 0])],
)
def test_a_mark_is_given_as_a_number_or_point_by_point(given, points):
    marked_class()
    chainmark.decide("work", CHIDI, "1a", given)
    printed = json.loads(run("mark", "work", "--json").stdout)["marks"]
    [found] = [each for each in printed if (each["student"], each["part"]) == (CHIDI, "1a")]
    assert [(each["code"], each["earned"]) for each in found["points"]] == list(zip("MAA", points, strict=True))
    assert found["earned"] == sum(points)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("M0 A1 A0", "without its M"),
        ([0.5, 0, 1], "without its M"),
        ("M2 A0 A0", "up to what it is worth"),
        ([1, 1], "M1 A1 A1"),
        ("M1 A1", 'as in "M1 A1 A0"'),
        ("M1 A1 A0 please", "is not a mark"),
        ("nan", "is not a mark"),
        (float("nan"), "from 0 to 3"),
        ("3.5", "from 0 to 3"),
    ],
)
def test_a_mark_that_the_scheme_does_not_allow_is_refused(given, message):
    before = first_parts(marked_class())
    with pytest.raises(chainmark.ChainmarkError, match=message):
        chainmark.decide("work", CHIDI, "1a", given)
    assert first_parts(chainmark.review("work")) == before


def test_several_marks_are_saved_together_or_not_at_all():
    before = first_parts(marked_class())
    with pytest.raises(chainmark.ChainmarkError, match="has changed"):
        Desk("work").decide([Verdict(ADA, "1a", 3), Verdict(BAO, "1a", 3, seen=RIGHT)])
    assert first_parts(chainmark.review("work")) == before


def test_a_slips_worth_changes_for_the_class_but_not_for_those_given_a_mark():
    marked_class()
    chainmark.decide("work", BAO, "1a", 0)
    assert run("review", "work", "--credit", "1a", "One step too many", "2").exit_code == 0
    assert first_parts(chainmark.review("work")) == [(2, "one_step_long"), (0, "teacher"), (0, "wrong")]
    assert first_parts(mark([CHIDI, ONE_LONG, "0.336"], name="late.csv"))[2] == (2, "one_step_long")
    run("review", "work", "--credit", "1a", "one_step_long", "usual")
    assert first_parts(chainmark.review("work"))[0] == (1, "one_step_long")


@pytest.mark.parametrize("mistake", ["wrong", "correct", "one_step_short"])
def test_only_a_named_mistake_that_was_made_can_be_credited(mistake):
    marked_class()
    with pytest.raises(chainmark.ChainmarkError, match=r"use one of: one_step_long$"):
        chainmark.credit("work", "1a", mistake, 1)


def test_with_the_working_to_hand_unexplained_answers_wait_if_they_could_earn_anything():
    assert not marked_class().queue
    assert "1 answer" in run("review", "work", "--working").stdout
    marked = chainmark.review("work")
    assert [(script.student.label, part.name) for script, part in marked.queue] == [(CHIDI, "1a")]
    assert [script.status for script in marked.scripts] == ["final", "final", "provisional"]
    assert not chainmark.expect_working("work", False).queue


def test_a_slip_keeps_its_advice_unless_the_teacher_gives_full_marks():
    marked_class()
    Desk("work").decide([Verdict(ADA, "1a", 2, comment="Nearly."), Verdict(BAO, "1a", 3)])
    assert "made after it. Nearly." in read("work/results/feedback/01-Ada-Example.html")
    assert "one step too many" not in read("work/results/feedback/02-Bao-Sample.html")


def test_a_mark_lifts_a_void_for_that_student_but_not_one_for_the_class():
    marked_class()
    chainmark.decide("work", ADA, "1a", void=True)
    assert first_parts(chainmark.decide("work", ADA, "1a", 2))[0] == (2, "teacher")
    chainmark.decide("work", None, "1a", void=True)
    with pytest.raises(chainmark.ChainmarkError, match="does not count"):
        chainmark.decide("work", ADA, "1a", 3)


@pytest.mark.parametrize(("given", "itemised"), [(1, True), (2, False), ("M1 A1 A0", True)])
def test_feedback_says_which_point_was_lost_only_if_that_is_known(given, itemised):
    marked_class()
    chainmark.decide("work", BAO, "1a", given)
    assert ("A1 lost" in read("work/results/feedback/02-Bao-Sample.html")) == itemised


def test_what_a_slip_earns_of_an_authors_points_is_not_itemised_and_waits_for_the_working():
    new(bank(ROBIN + ", parts: [{ask: state, steps: 2, points: [M1 Starts, A1 Goes on, A1 Ends]}, steady_state]"))
    assert first_parts(mark([ADA, ONE_LONG, "2/3; 1/3"])) == [(1, "one_step_long")]
    assert "lost" not in read("work/results/feedback/01-Ada-Example.html").partition("<body")[2]
    [(_, waiting)] = chainmark.expect_working("work").queue
    assert waiting.mark.suggested == 1


def pages_with_work(path):
    """Return the text of each page by its place, but for those that only make the next student start on a new leaf."""
    return {place: page for place, page in enumerate(pdf_pages(path)) if "out of" in page or "Answer" in page}


def stamps():
    return {path.name: path.stat().st_ino for path in Path("work/results/feedback").iterdir()}


def test_only_the_feedback_that_changed_is_written_again(monkeypatch):
    marked_class(formats=["pdf"])
    before, pages = stamps(), pages_with_work("work/results/feedback.pdf")
    typeset, to_pdf = [], typesetting.to_pdf
    monkeypatch.setattr(typesetting, "to_pdf", lambda source: typeset.append(source) or to_pdf(source))
    chainmark.decide("work", BAO, "1a", 3, comment="Good recovery.")
    assert [name for name, stamp in stamps().items() if stamp != before[name]] == ["02-Bao-Sample.html"]
    assert [[name for name in CLASS if name in source] for source in typeset] == [[BAO]]
    now = pages_with_work("work/results/feedback.pdf")
    assert [place for place, page in now.items() if page != pages[place]] == [2]
    assert "Good recovery." in now[2] and "Good recovery." in read("work/results/feedback/02-Bao-Sample.html")


@pytest.mark.parametrize("numbered", [True, False])
def test_the_file_to_print_is_what_typesetting_everyone_would_give(monkeypatch, numbered):
    monkeypatch.setattr(renewing, "SHEETS_TO_A_PDF", 2)
    monkeypatch.setattr("chainmark.generator.render.printing.SHEETS_TO_A_PDF", 2)
    new(bank(ROBIN + PARTS), formats=["pdf"])
    if not numbered:
        write(
            "work/templates/typst/feedback.typ.j2", "<% for s in sheets %>#page[<< s.name >> << s.score >>]<% endfor %>"
        )
    mark([BAO, RIGHT, ""], [CHIDI, RIGHT, ""])
    mark([ADA, ONE_LONG, ""], name="late.csv")
    chainmark.decide("work", CHIDI, "1a", 1)

    def printed():
        return [pages_with_work(path) for path in sorted(Path("work/results").glob("*.pdf"))]

    pieced = printed()
    chainmark.mark("work", feedback=())
    assert printed() == []
    (Path("work/.feedback-pages") / "index.json").unlink()
    chainmark.mark("work")
    assert pieced == printed() and len(pieced) == 2


def test_feedback_follows_a_change_of_wording_or_template():
    marked_class()
    chainmark.render("work", bank(ROBIN + ", context: A wren visits." + PARTS))
    assert "A wren visits." in read("work/results/feedback/01-Ada-Example.html")
    write("work/templates/html/feedback.html.j2", "Our own page")
    chainmark.mark("work")
    assert read("work/results/feedback/01-Ada-Example.html") == "Our own page"


def test_a_hurried_desk_leaves_no_stale_file_and_finishes_later():
    marked_class(formats=["pdf"])
    desk = Desk("work", hurried=True)
    desk.decide([Verdict(CHIDI, "1a", 2, comment="Seen on paper.")])
    assert sorted(path.name for path in Path("work/results").glob("[!.]*.*")) == ["gradebook-canvas.csv", "marks.csv"]
    assert read_rows("work/results/marks.csv")[3][2] == "2"
    assert "Seen on paper." in read("work/results/feedback/03-Chidi-Madeup.html")
    assert not publishing.is_current(Path("work"))
    desk.finish()
    assert publishing.is_current(Path("work")) and Path("work/results/marks.xlsx").exists()
    assert any("Seen on paper." in page for page in pdf_pages("work/results/feedback.pdf"))


def test_a_desk_sees_what_another_program_did_meanwhile():
    marked_class()
    desk = Desk("work", hurried=True)
    desk.decide([Verdict(ADA, "1a", 2)])
    chainmark.decide("work", BAO, "1a", 3)
    mark([CHIDI, RIGHT, "0.336"], name="late.csv")
    assert first_parts(desk.decide([Verdict(ADA, "1a", 0)])) == [(0, "teacher"), (3, "teacher"), (3, "correct")]
