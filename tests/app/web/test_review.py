"""Marking by question, in a browser and by keyboard. Requests are held up by routing, so no test depends on timing."""

from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import CLASS, ROBIN, bank, download, new, read, read_rows, serious_violations, write, write_rows

import chainmark

FOUR = [*CLASS, "Dara Pretend"]
ADA, BAO, CHIDI, DARA = FOUR
T, STEADY, TWO_ANSWERS = "0.6 0.8; 0.4 0.2", "2/3; 1/3", "0.667 0.333 or 0.5 0.5"
TWO_STEPS, THREE_STEPS, UNEXPLAINED = "0.68; 0.32", "0.664; 0.336", "0.13; 0.87"
PARTS = "{ask: matrix, marks: 2}, {ask: state, steps: 2, marks: 2}, {ask: steady_state, marks: 3}"


def marks(part="1a"):
    """Return each student's mark, or None where it waits."""
    found = [mark for mark in chainmark.review("work").marks() if mark["part"] == part]
    return [None if mark["outcome"] == "review" else mark["earned"] for mark in found]


def parts(index):
    return [script.parts[index] for script in chainmark.review("work").handed_in]


def hold(page, what="decide"):
    held = []
    page.route(f"**/{what}", lambda route: held.append(route))
    return held


def next_held(page, held):
    while not held:
        page.evaluate("0")  # lets the browser's events in
    return held.pop(0)


def current(page):
    return page.locator('.answer-card[aria-current="true"]')


def expect_at(page, student, part):
    expect(current(page)).to_have_accessible_name(f"{student}, {part}")


def expect_saved(page):
    expect(page.locator("#saving")).to_have_text("All saved")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def open_page(page, site, query=""):
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(f"{site}/assignments/work/review{query}")
    expect(current(page)).to_be_focused()


def set_diagrams(out_of=3):
    new(bank(f"states: [A, B, C], parts: [{{ask: diagram, marks: {out_of}}}, {{ask: state, steps: 1}}]"), FOUR)
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a", "1b"], *([n, "", "1 0 0"] for n in FOUR)]))


def hand_in(*rows):
    chainmark.mark("work", write_rows("answers.csv", [["student", "1a", "1b", "1c"], *rows]))


def set_robin(*rows):
    new(bank(f"{ROBIN}, parts: [{PARTS}]"), [row[0] for row in rows])
    hand_in(*rows)


@pytest.fixture
def diagrams(page, site):
    set_diagrams()
    open_page(page, site)


@pytest.fixture
def robin(page, site):
    """In 1b Ada and Dara lack a percent sign and Bao is a step too far. In 1c Ada and Chidi give two answers."""
    set_robin(
        [ADA, T, "68; 32", TWO_ANSWERS],
        [BAO, T, THREE_STEPS, STEADY],
        [CHIDI, T, TWO_STEPS, TWO_ANSWERS],
        [DARA, T, "68; 32", ""],
    )
    open_page(page, site)


def test_enter_runs_through_all_that_waits_and_gives_nothing_that_is_not_suggested(page, robin):
    expect_at(page, ADA, "1b")
    expect(page.locator("#groups button")).to_contain_text(["Percentage without its sign (2)", "One step too many (1)"])
    expect(page.get_by_role("button", name="Correct (1)")).to_be_hidden()
    assert not serious_violations(page)
    page.keyboard.type("\n\n\n")
    expect_at(page, CHIDI, "1c")
    expect(page.locator("#said")).to_contain_text("Ada Example, 1c has no mark yet")
    page.keyboard.type("1\n")
    expect(page.locator("#end")).to_contain_text("Still waiting: 1 answer.")
    expect_saved(page)
    assert (marks("1b"), marks("1c")) == ([2, 1, 2, 2], [None, 3, 1, 0])
    assert not serious_violations(page)
    page.keyboard.type("w2\n\n\n")
    totals = [(row[-4], row[-1]) for row in read_rows(download(page, "Marks (CSV)"))[1:]]
    assert totals == [("6", "final"), ("6", "final"), ("5", "final"), ("4", "final")]
    assert Path("work/results/marks.xlsx").exists() and "6 out of 7" in read(
        min(Path("work/results/feedback").iterdir())
    )


def test_marks_typed_faster_than_they_are_saved_go_to_their_own_students(page, diagrams):
    held = hold(page)
    page.keyboard.type("3\n2\n0\n1,5\n\n")  # the last Enter leaves the page, which waits for the saves
    for _ in range(2):
        next_held(page, held).continue_()
    page.wait_for_url("**/assignments/work?*")
    assert marks() == [3, 2, 0, 1.5]


def test_keys_pressed_before_the_next_part_arrives_reach_it(page, site):
    set_robin([ADA, T, "68; 32", TWO_ANSWERS], [BAO, T, TWO_STEPS, TWO_ANSWERS])
    held = hold(page, "answers?part=1c")
    open_page(page, site)
    page.keyboard.type("\n2cgive 1 vector, sum 1\n1r1\n")
    expect(page.locator("#saving")).to_have_text("One moment…")
    next_held(page, held).abort()
    expect(page.locator("#trouble")).to_contain_text("not answering")
    next_held(page, held).continue_()
    expect(page.locator("#end")).to_contain_text("Nothing is waiting")
    expect_saved(page)
    assert [(p.mark.earned, p.comment) for p in parts(2)] == [(n, "give 1 vector, sum 1") for n in (2, 1)]
    assert (marks("1b"), parts(1)[0].comment) == ([2, 2], "")


def test_a_reply_never_overwrites_a_correction(page, diagrams):
    held = hold(page)
    press(page, "3", "Enter", "ArrowUp", "1", "Enter", "ArrowUp", "2")
    for _ in range(2):
        next_held(page, held).continue_()
    expect(page.locator("#saving")).to_have_text("Enter saves this")
    expect(page.get_by_label(f"{ADA}: mark out of 3")).to_have_value("2")
    assert marks()[0] == 1
    press(page, "ArrowDown")
    next_held(page, held).continue_()
    expect_saved(page)
    assert marks() == [2, None, None, None]


def test_failed_saves_stay_in_view_and_can_be_tried_again(page, diagrams):
    held = hold(page)
    page.keyboard.type("3\n7\n1\ncNo mark\n\n")
    first = next_held(page, held)
    page.route("**/decide", lambda route: route.continue_())
    first.abort()
    expect(page.locator("#retry")).to_be_focused()
    failures = page.locator("#failures li")
    expect(failures).to_contain_text(
        [f"{ADA}, 1a Chainmark is not answering", f"{BAO}, 1a Part 1a is out of", f"{DARA}, 1a Give a mark"]
    )
    expect(failures.last).to_be_in_viewport()
    assert marks() == [None, None, 1, None] and not serious_violations(page)

    with page.expect_event("dialog") as asked:
        page.close(run_before_unload=True)
    asked.value.dismiss()
    for student, mark in ((BAO, 0), (DARA, 2)):
        page.get_by_role("button", name=f"{student}, 1a").click()
        page.keyboard.type(f"{mark}\n")
    expect(failures).to_have_count(1)
    page.get_by_role("button", name="Try again").click()
    expect_saved(page)
    assert marks() == [3, 0, 1, 2] and parts(0)[3].comment == "No mark"


def test_a_mark_is_refused_if_the_answer_has_changed(page, robin):
    hand_in([ADA, T, "67; 33 or so", TWO_ANSWERS])
    page.keyboard.type("\n")
    expect(page.locator("#failures")).to_contain_text("This answer has changed")
    assert marks("1b")[0] is None
    page.get_by_role("button", name="Discard and reload").click()
    expect(page.locator("#failures")).to_be_hidden()
    expect_at(page, ADA, "1b")
    expect(current(page)).to_contain_text("67; 33 or so")


def test_a_point_carries_its_method_and_a_method_its_points(page, robin):
    press(page, "ArrowRight", "Shift+Digit3")
    expect(current(page).locator(".chips span")).to_have_text(["M1", "A0", "A1"])
    press(page, "Enter", "3", "Shift+Digit1", "Shift+Digit9")
    expect(current(page).locator(".chips span")).to_have_text(["M0", "A0", "A0"])
    page.locator("#points button").nth(1).click()
    press(page, "Enter")  # this saves, and does not press the point again
    expect_saved(page)
    assert [parts(2)[place].mark.points for place in (0, 2)] == [(1, 0, 1), (1, 1, 0)]


def key_event(page, **event):
    page.evaluate(
        "event => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event))", {"bubbles": True, **event}
    )


def test_on_azerty_a_digit_is_a_mark_and_the_other_sign_a_point(page, robin):
    press(page, "ArrowRight")
    key_event(page, key="3", code="Digit3", shiftKey=True)
    key_event(page, key="é", code="Digit2")
    expect(current(page).locator(".chips span")).to_have_text(["M1", "A0", "A1"])


def test_a_held_key_and_stray_words_mark_nobody(page, robin):
    before = read("work/marking.json")
    key_event(page, key="Enter", code="Enter", repeat=True)
    page.keyboard.type("good, vague")
    press(page, "Escape", "Escape", "ArrowDown")
    expect_at(page, DARA, "1b")
    expect(page.locator("#saving")).to_be_empty()
    assert read("work/marking.json") == before


def test_marks_of_two_figures_and_halves(page, site):
    set_diagrams(out_of=12)
    open_page(page, site)
    page.keyboard.type("12\n10.5\n")
    press(page, "1", "9", "Backspace", "Enter")
    page.get_by_label("Mark out of").fill("0,5")
    press(page, "Enter")
    expect_saved(page)
    assert marks() == [12, 10.5, 1, 0.5]


def test_a_group_is_accepted_at_once_and_undone_at_once(page, robin):
    page.keyboard.type("g\n")
    expect_at(page, ADA, "1c")
    expect_saved(page)
    assert marks("1b") == [2, 1, 2, 2]
    press(page, "Control+z")
    expect_at(page, ADA, "1b")
    expect_saved(page)
    assert marks("1b") == [None, 1, 2, None]


def test_a_mark_for_the_group_spares_earlier_decisions(page, diagrams):
    page.keyboard.type("1\n3")
    page.get_by_role("button", name="Give 3 to all 3").click()
    expect_saved(page)
    assert marks() == [1, 3, 3, 3]


def test_undo_brings_back_each_earlier_decision(page, diagrams):
    press(page, "2", "c", "A", "Enter", "ArrowUp", "v", "Enter")
    expect_saved(page)
    assert parts(0)[0].mark.reason == "voided"
    press(page, "Control+z")
    expect_saved(page)
    assert (marks()[0], parts(0)[0].comment) == (2, "A")
    press(page, "Control+z", "Control+z")
    expect(page.locator("#said")).to_have_text("There is nothing to undo.")
    expect_saved(page)
    assert marks()[0] is None


def test_going_back_crosses_parts(page, robin):
    page.keyboard.type("\n\n")
    expect_at(page, ADA, "1c")
    press(page, "ArrowUp")
    expect_at(page, DARA, "1b")


def test_comments_are_offered_again_on_a_later_visit_to_that_part(page, site, robin):
    page.keyboard.type("cUse a sign.\n")
    expect_saved(page)
    open_page(page, site)
    expect_at(page, DARA, "1b")
    page.keyboard.type("r1\n")
    expect_saved(page)
    assert parts(1)[3].comment == "Use a sign."
    open_page(page, site, "?part=1c")
    expect(page.locator("#comments button")).to_have_count(0)


def test_a_slip_is_given_another_worth_for_the_class_and_put_back(page, robin):
    press(page, "Shift+ArrowDown")
    expect_at(page, BAO, "1b")
    page.keyboard.type("e3\n")
    expect(page.locator("#credit")).to_contain_text("out of 2")
    page.get_by_label("this slip earns").fill("0.5")
    press(page, "Enter")
    expect(current(page).locator(".score")).to_have_text("0.5 / 2")
    assert (parts(1)[1].mark.earned, parts(1)[1].mark.reason) == (0.5, "one_step_long")
    page.get_by_role("button", name="Put back to 1").click()
    expect(current(page).locator(".score")).to_have_text("1 / 2")
    assert marks("1b")[1] == 1


def test_with_the_working_an_unexplained_answer_waits(page, site):
    set_robin([ADA, T, UNEXPLAINED, STEADY], [BAO, T, THREE_STEPS, STEADY])
    page.goto(f"{site}/assignments/work")
    page.get_by_role("button", name="I have the students' working").click()
    page.get_by_role("link", name="Mark by question (1 waiting)").click()
    expect(page.locator("#group-name")).to_have_text("1b: Wrong: look at the working")
    assert marks("1b") == [None, 1]
    page.get_by_role("button", name="I do not have their working").click()
    expect(page.get_by_role("button", name="I have the students' working")).to_be_visible()
    assert marks("1b") == [0, 1]


def test_the_name_the_box_and_the_model_diagram_are_in_view_on_a_small_laptop(page, diagrams):
    for name in FOUR:
        box, card = page.get_by_label(f"{name}: mark out of 3"), current(page)
        for element in (box, card.get_by_role("link", name=name), card.locator(".key svg")):
            expect(element).to_be_in_viewport(ratio=0.99)
        page.keyboard.type("2\n")


def test_the_question_and_solution_are_one_key_away(page, robin):
    expect(page.locator(".solution")).to_have_count(0)
    press(page, "s")
    expect(current(page).locator(".solution")).to_contain_text("0.68")
    assert not serious_violations(page)
    press(page, "s")
    expect(page.locator(".solution")).to_have_count(0)


def test_only_some_of_a_large_group_are_in_the_page(page, site):
    set_robin(*([f"Student {n}", T, "68; 32", STEADY] for n in range(45)))
    open_page(page, site)
    expect(page.get_by_role("article")).to_have_count(20)
    page.keyboard.type("\n" * 41)
    expect_at(page, "Student 41", "1b")
    expect(page.get_by_role("article")).to_have_count(5)
    page.keyboard.type("1g\n")
    expect_saved(page)
    assert marks("1b") == [2] * 41 + [1] * 4


def test_what_people_type_stays_text(page, site):
    name, markup = '<i>Eve</i> "O\'Test" & co', "</template><i>x</i>"
    set_robin([name, T, markup, STEADY], [BAO, T, "<i>1</i>\t2\n3\t4", STEADY])
    open_page(page, site, "?part=1b")
    page.keyboard.type(f"1c{markup}\n")
    expect_saved(page)
    open_page(page, site, "?part=1b")
    expect(page.locator("#comments")).to_contain_text(markup)
    expect(current(page).locator(".matrix td").first).to_have_text("<i>1</i>")
    press(page, "ArrowDown")
    current(page).get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator(".theirs").nth(1)).to_contain_text(markup)
    expect(page.locator("main i")).to_have_count(0)


@pytest.fixture
def script(page, site):
    """Ada's answers: a right one, one that is a step too far, and one that waits for the teacher."""
    set_robin([ADA, T, THREE_STEPS, TWO_ANSWERS])
    open_page(page, site, f"?student={ADA}")
    return page.get_by_role("article")


def test_agreeing_with_marks_decides_nothing(page, script):
    before = read("work/marking.json")
    page.keyboard.type("\n1\n\n\n")
    page.wait_for_url("**/assignments/work?*")
    assert read("work/marking.json") == before


def test_a_mark_a_void_and_its_removal_each_show_the_new_state(page, script):
    card, total = script.nth(1), current(page).locator(".total")
    page.keyboard.type("\n1,5cNearly.\n")
    expect(card.locator(".standing")).to_have_text("Marked by you M1A0.5 1.5 / 2")
    expect(total).to_have_text("Total 3.5 out of 7, provisional")
    press(page, "ArrowUp")
    page.get_by_role("button", name="Void").click()
    expect(card.locator(".standing")).to_have_text("Not counted")
    expect(card.locator(".comment")).to_have_text("Nearly.")
    expect(total).to_have_text("Total 2 out of 5, provisional")
    press(page, "ArrowUp", "u", "Enter")
    expect(card.locator(".standing")).to_have_text("One step too many M1A0 1 / 2")
    expect(total).to_have_text("Total 3 out of 7, provisional")


def test_a_part_that_is_void_for_the_class_takes_no_mark(page, site, script):
    page.get_by_role("button", name="Back to the assignment").click()
    page.get_by_role("button", name="Void it").click()
    expect(page.locator("td.total")).to_contain_text("1 / 5")
    open_page(page, site, f"?student={ADA}")
    page.keyboard.type("1\n")
    expect(page.locator("#said")).to_contain_text("does not count")
    assert parts(0)[0].mark.reason == "voided"


def test_the_page_says_where_an_edited_file_was_kept(page, script):
    write("work/results/marks.csv", "mine")
    page.keyboard.type("1\n")
    expect(page.get_by_text("marks (edited).csv")).to_be_in_viewport()


def test_the_slower_results_are_written_however_the_page_is_left(page, script):
    page.keyboard.type("1\n")
    expect_saved(page)
    assert not Path("work/results/marks.xlsx").exists()
    page.goto("about:blank")
    for _ in range(900):
        if Path("work/results/marks.xlsx").exists():
            break
        page.wait_for_timeout(100)
    assert Path("work/results/marks.xlsx").exists()
