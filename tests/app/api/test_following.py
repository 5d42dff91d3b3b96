"""A follow-up, from marks to marks."""

import pytest
from paperwork import scan, script
from support import CLASS, ROBIN, bank, new, pdf_pages, read, read_rows, totals, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.grader.text.document import plain

ADA, BAO, CHIDI = CLASS
QUESTIONS = (
    "states: [Bus, Car], context: First story., start: Bus, parts: [{ask: probability, of: Bus, steps: 2}]",
    "states: [Tea, Milk], context: Second story., parts: [{ask: steady_state, of: Tea}]",
    "states: [Red, Blue], context: Third story., parts: [{ask: steady_state, of: Red}]",
)


def sit(changes, folder="work", absent=()):
    """Hand in the key, but for some answers."""
    header, *rows = read_rows(f"{folder}/teacher/key.csv")
    rows = [[changes.get((row[0], part), key) for part, key in zip(header, row, strict=True)] for row in rows]
    return chainmark.mark(folder, write_rows("typed.csv", [header, *(row for row in rows if row[0] not in absent)]))


def one_step_short(assignment, student):
    variant = assignment.questions[0].variants[assignment.sheets[student].variants[0]]
    return str(variant.T[0][0])


def variants_of(assignment, sheet):
    own = assignment.sheets[sheet]
    return {q: assignment.questions[q].variants[own.variants[q]] for q in assignment.questions_on(own)}


def test_each_student_gets_new_numbers_on_just_what_they_lost_with_their_own_hint():
    work = new(bank(*QUESTIONS), [*CLASS, "Dee Absent"], class_name="12B")
    sit({(ADA, "1a"): one_step_short(work, 0), (BAO, "1a"): "", (BAO, "3a"): "0.0123"}, absent=["Dee Absent"])
    issued = chainmark.follow_up("work", "again", seed=1)
    again = issued.assignment
    assert [student.label for student in again.students] == [ADA, BAO] and again.group == "12B"
    assert [list(variants_of(again, sheet)) for sheet in (0, 1)] == [[0], [0, 2]]
    earlier = {variant.T for variant in work.questions[0].variants}
    assert not earlier & {variant.T for variant in again.questions[0].variants}
    assert "one step too few" in plain(variants_of(again, 0)[0].hints[0])
    assert "a power of T" in plain(variants_of(again, 1)[0].hints[0])
    sheets = read("again/handout/worksheet.html")
    assert [sheets.count(f"{nth} story") for nth in ("First", "Second", "Third")] == [2, 0, 1]
    assert issued.notes[:2] == [
        f"No sheet, as they lost no marks: {CHIDI}.",
        "No sheet, as they handed nothing in: Dee Absent.",
    ]
    marked = sit({(BAO, "3a"): "0.0123"}, "again")
    first, third = work.questions[0].marks, work.questions[2].marks
    assert [(each.earned, each.available, each.status) for each in marked.scripts] == [
        (first, first, "final"),
        (first, first + third, "final"),
    ]
    third_time = chainmark.follow_up("again", "third").assignment
    assert [list(variants_of(third_time, 0))] == [[2]] and third_time.title == again.title


def test_an_answer_that_waits_for_the_teacher_is_not_taken_for_a_lost_mark():
    new(bank(*QUESTIONS))
    sit({(ADA, "1a"): "0.1 or 0.2"})
    with pytest.raises(ChainmarkError, match="nobody has lost a mark for certain"):
        chainmark.follow_up("work", "again")


def test_a_question_with_fixed_numbers_is_set_again_and_the_teacher_is_told():
    new(bank(ROBIN + ", parts: [{ask: steady_state, of: Feeder}]"))
    sit({(ADA, "1a"): "0.1"})
    assert "Question 1 has fixed numbers, so it is set again as it was." in chainmark.follow_up("work", "again").notes


def test_an_authors_marking_point_is_never_a_hint():
    points = "points: ['M1 Reaches {steady(A)}', A1 States it]"
    new(bank(f"states: [A, B], parts: [{{ask: value, prompt: Find it., answer: steady(A), {points}}}]"))
    sit({(ADA, "1a"): "0.0123"})
    [hint] = variants_of(chainmark.follow_up("work", "again").assignment, 0)[0].hints
    assert plain(hint) == "Hint. The step to take: finding the values that are needed from the chain."


def test_a_mended_name_and_id_reach_the_follow_up():
    new(bank(*QUESTIONS))
    sit({(ADA, "1a"): ""})
    chainmark.follow_up("work", "again")
    notes = chainmark.mend("work", rename={ADA: "Adah Exemplar"}, ids={ADA: "7"}).notes
    assert notes == [f"{ADA} is now Adah Exemplar.", "The follow-up again is mended too."]
    assert [(each.label, each.id) for each in chainmark.review("again").assignment.students] == [("Adah Exemplar", "7")]


def test_the_follow_ups_table_is_refused_by_the_first_assignment():
    new(bank(*QUESTIONS))
    before = totals(sit({(ADA, "1a"): "", (BAO, "1a"): ""}))
    sheets = chainmark.follow_up("work", "again").assignment.sheets
    rows = [["student", "sheet", "1a"], [ADA, sheets[0].code, "0.5"], [BAO, sheets[1].code, "0.5"]]
    with pytest.raises(ChainmarkError, match="belongs to another"):
        chainmark.mark("work", write_rows("typed.csv", rows))
    assert totals(chainmark.review("work")) == before


def test_a_follow_up_prints_scans_and_marks():
    new(bank(*QUESTIONS), out="first", formats=["pdf"])
    sit({(ADA, "3a"): "0.0123", (BAO, "1a"): ""}, "first")
    again = chainmark.follow_up("first", "work", seed=1).assignment
    assert "Third story" in pdf_pages("work/handout/worksheet.pdf")[0]
    marked = chainmark.mark("work", scan(*script(ADA).pages()))
    assert totals(marked) == {ADA: again.questions[2].marks, BAO: None}
    assert marked.scripts[0].status == "final"
