"""The screens of practice, as the Practise page serves them."""

import json
from pathlib import Path

import numpy
import pytest
from playwright.sync_api import expect
from screens import answer_rightly, changing_question, check, choose, current, keys, press, tally
from support import bank, new, read_rows, serious_violations, write_rows

import chainmark
from chainmark.api import previews
from chainmark.generator.practice.contents import SKILLS, contents
from chainmark.grader.kinds import KINDS

UNREADABLE = """() => {
  const faults = [];
  for (const cell of document.querySelectorAll(".given th, .boxes th")) {
    for (const word of cell.textContent.matchAll(/\\p{L}+/gu)) {
      const range = new Range();
      range.setStart(cell.firstChild, word.index);
      range.setEnd(cell.firstChild, word.index + word[0].length);
      if (range.getClientRects().length > 1) faults.push(`${word} is broken`);
    }
  }
  for (const holder of document.querySelectorAll(".fields, .display:has(.given), html")) {
    if (holder.scrollWidth > holder.clientWidth) faults.push(`${holder.textContent.slice(0, 80)} is cut off`);
  }
  return faults;
}"""


def fresh_questions():
    return [question for question in previews.questions() if not question.fixed]


def asking(ask):
    return next(question for question in fresh_questions() if any(part.kind.ask() == ask for part in question.parts))


def trout():
    return next(question for question in fresh_questions() if question.title == "Trout farm")


def open_exercise(page, site, question):
    if "/practise" not in page.url:
        page.goto(f"{site}/practise")
    begin = """([skill, position]) => {
      progress.begin(skill);
      Object.assign(progress.current, { position, number: 1 });
      progress.save();
    }"""
    page.evaluate(begin, [question.skills[0], question.position])
    changing_question(page, page.reload)
    return previews.exercise(question.position, "1").variant


def fill_last_part(page, text):
    for box in page.locator(".fields").last.locator("input").all():
        box.fill(text)


def reveal_all(page):
    page.wait_for_function("""() => {
      const button = document.querySelector("[data-do]:not([hidden])");
      button?.click();
      return !button;
    }""")


ARRIVALS = "Populations with arrivals"


def test_three_in_a_row_master_a_skill_and_the_weakest_comes_next(page, site):
    page.goto(f"{site}/practise")
    assert not serious_violations(page)
    choose(page, "Practise my weakest skill")
    first = current(page)["skill"]
    answer_rightly(page)
    check(page)
    choose(page, "Next question")
    assert current(page)["skill"] != first
    changing_question(page, tally(page, "Paths").click)
    for _ in range(3):
        answer_rightly(page)
        check(page)
        choose(page, "Next question")
    expect(page.locator("#level")).to_contain_text("Mastered")
    expect(tally(page, "Paths")).to_contain_text("Mastered")


def test_a_wrong_answer_that_is_left_behind_ends_the_run(page, site):
    open_exercise(page, site, trout())
    answer_rightly(page)
    check(page)
    open_exercise(page, site, trout())
    page.locator(".boxes input").first.fill("7")
    check(page)
    expect(page.locator("[data-result]").first).to_contain_text("Some boxes are empty")
    fill_last_part(page, "7")
    check(page)
    expect(page.locator("[data-result]").last).to_have_text("0 / 3. This is not right. You have one more try.")
    choose(page, "Next question")
    expect(tally(page, ARRIVALS)).to_contain_text("○○○Done: 2. Fully right: 1.")


def test_a_right_answer_that_was_not_yet_checked_counts_when_a_solution_is_shown(page, site):
    open_exercise(page, site, trout())
    answer_rightly(page)
    for name in ("Show a hint", "Show a step"):
        page.locator("[data-help]").last.get_by_role("button", name=name).click()
    expect(page.locator(".step").first).to_be_attached()
    expect(page.locator("#level")).to_have_text("●○○")


def test_a_hint_comes_first_and_then_the_solution_a_step_at_a_time(page, site):
    open_exercise(page, site, trout())
    part = page.locator("[data-help]").last
    expect(part.get_by_role("button", name="Show a step")).to_be_hidden()
    part.get_by_role("button", name="Show a hint").press("Enter")
    expect(part.locator(".tip")).to_be_focused()
    part.get_by_role("button", name="Show a step").click()
    expect(part.locator(".step").first).to_be_visible()
    expect(part.locator(".answer")).to_be_hidden()
    reveal_all(page)
    expect(part.locator(".answer")).to_be_visible()
    assert not serious_violations(page)
    page.reload()
    answer_rightly(page)
    check(page)
    expect(tally(page, ARRIVALS)).to_contain_text("Done: 1. Fully right: 0.")


def test_back_and_reload_lose_nothing(page, site):
    page.goto(f"{site}/practise")
    choose(page, ARRIVALS)
    page.locator(".boxes input").first.fill("123")
    check(page)
    press(page, "Show a hint")
    shown = page.locator("#exercise").inner_text()
    page.go_back()
    press(page, ARRIVALS)
    for _ in range(2):
        expect(page.locator("#exercise")).to_have_text(shown, use_inner_text=True)
        expect(page.locator(".boxes input").first).to_have_value("123")
        page.reload()


def test_a_result_goes_when_its_answer_changes_and_an_exercise_counts_once(page, site):
    open_exercise(page, site, trout())
    answer_rightly(page)
    check(page)
    page.locator(".boxes input").first.fill("1")
    expect(page.locator("[data-result]")).to_have_text(["", "3 / 3. Correct."])
    check(page)
    answer_rightly(page)
    check(page)
    expect(tally(page, ARRIVALS)).to_contain_text("Done: 1. Fully right: 1.")


@pytest.mark.parametrize("guesses", [0, 1])
def test_a_choice_must_be_right_first_time(page, site, guesses):
    variant = open_exercise(page, site, asking("which_matrix"))
    place = [part.ask() for part in variant.parts].index("which_matrix")
    if guesses:
        page.locator(".fields").nth(place).locator(f'input:not([value="{variant.keys[place]}"])').first.check()
        check(page)
    answer_rightly(page)
    check(page)
    assert list(dict(sorted(current(page)["verdicts"].items())).values()).count(False) == guesses


@pytest.mark.parametrize(("guesses", "right"), [(["7", "7", "seven?"], 1), (["7", "8"], 0)])
def test_a_typed_answer_may_be_corrected_once(page, site, guesses, right):
    open_exercise(page, site, trout())
    for guess in guesses:
        fill_last_part(page, guess)
        check(page)
    answer_rightly(page)
    check(page)
    expect(tally(page, ARRIVALS)).to_contain_text(f"Done: 1. Fully right: {right}.")


@pytest.mark.parametrize("ask", ["diagram", "written"])
def test_a_student_compares_a_drawn_or_written_answer_with_the_model(page, site, ask):
    open_exercise(page, site, asking(ask))
    part = page.locator("[data-compared]").first
    part.get_by_role("button", name="Compare").click()
    expect(part.locator(".answer")).to_be_visible()
    part.get_by_role("button", name="Mine is right").click()
    expect(part.locator("[data-result]")).to_have_text("You marked this as right.")
    assert "teacher" not in page.locator("#exercise").inner_text()


def test_every_skill_has_a_name_and_no_answer_is_left_to_a_teacher():
    assert {kind.skill for kind in KINDS.values()} == set(SKILLS)
    listed = contents(previews.everything("en"), fresh_questions(), 1, "")
    assert "teacher" not in json.dumps([listed.retype, listed.unsure, listed.words])


def test_practise_is_in_french_too(page, site):
    page.goto(f"{site}/practise")
    page.get_by_role("link", name="French").or_(page.get_by_role("link", name="Français")).click()
    choose(page, "Chemins")
    answer_rightly(page)
    check(page)
    expect(page.locator("#exercise")).to_contain_text("Question suivante")
    expect(page.locator(".result.correct")).to_have_count(len(keys(page)))


def test_the_plot_of_a_population_with_arrivals_agrees_with_the_working(page, site):
    variant = open_exercise(page, site, trout())
    reveal_all(page)
    plot = page.get_by_role("img", name="with the arrivals")
    expect(plot).to_be_visible()
    expect(page.get_by_role("img", name="approaches the steady state")).to_contain_text("no arrivals")
    levels = plot.locator(".level").evaluate_all("(all) => all.map((t) => [+t.getAttribute('y'), +t.textContent])")
    heights, values = zip(*reversed(levels), strict=True)
    points = plot.locator("polyline").evaluate_all("(all) => all.map((line) => [...line.points].map((p) => p.y))")
    state = numpy.array(variant.start, dtype=float)
    for plotted in numpy.interp(points, heights, values).T:
        assert plotted == pytest.approx(state, abs=1)
        state = numpy.array(variant.T, dtype=float) @ state + numpy.array(variant.parts[-1].arrivals, dtype=float)


def test_tables_and_grids_are_readable_on_a_phone(page, site):
    for question in fresh_questions():
        open_exercise(page, site, question)
        for width in (320, 390):
            page.set_viewport_size({"width": width, "height": 700})
            assert not page.evaluate(UNREADABLE), (question.title, width)


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_a_matrix_in_feedback_stays_in_line(page, width):
    question = "states: [Supermarket, Greengrocer, Market], matrix: '.3 .4 .5; .3 .4 .3; .4 .2 .2', given: table"
    new(bank(f"{question}, parts: [matrix]"), students=["Ada Example"])
    heading, row = read_rows("work/teacher/key.csv")
    row[heading.index("1a")] = "0.33333333\t0.4\t1/2\n0.3\t0.4\t0.3\n4/10\t0.2\t0.2"
    chainmark.mark("work", write_rows("answers.csv", [heading, row]))
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(next(Path("work/results/feedback").resolve().iterdir()).as_uri())
    edges = page.locator(".typed td").evaluate_all("(all) => all.map((cell) => cell.getBoundingClientRect().right)")
    assert edges == edges[:3] * 3 and edges[0] < edges[1] < edges[2] < width
    assert not page.evaluate(UNREADABLE)
