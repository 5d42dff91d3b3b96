from pathlib import Path
from urllib.parse import urlencode

import numpy
import pytest
from playwright.sync_api import expect
from support import bank, fill_in, new, read_rows, serious_violations, write_rows

import chainmark
from chainmark.api import practice
from chainmark.generator.render.engine import reasons
from chainmark.grader.marking.marks import Mark, Outcome, Policy
from chainmark.web.practise import verdict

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


def open_exercise(page, site, question, seed="1"):
    skill = question.skills[0]
    page.goto(f"{site}/practise?{urlencode({'skill': skill, 'question': question.position, 'seed': seed})}")
    return practice.exercise(question.position, seed).variant


def fresh_questions():
    return [question for question in practice.questions() if not question.fixed]


def asking(ask):
    return next(question for question in fresh_questions() if any(part.kind.ask() == ask for part in question.parts))


def trout():
    return next(question for question in fresh_questions() if question.title == "Trout farm")


def answer_rightly(page, variant):
    for fields, key in zip(page.locator(".fields").all(), variant.keys, strict=True):
        fill_in(fields, key)


def check(page):
    """Press Check after a change of answer, and wait for every part's result."""
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-result]:empty")).to_have_count(0)


def test_practising_wrongly_and_then_rightly(page, site):
    page.goto(f"{site}/practise?skill=populations+with+arrivals")
    position, seed = page.locator("#exercise").get_attribute("action").split("/")[-2:]
    page.locator(".boxes input").last.fill("1")
    check(page)
    expect(page.locator("[data-result]").last).not_to_contain_text("Correct.")
    answer_rightly(page, practice.exercise(int(position), seed).variant)
    check(page)
    expect(page.locator("[data-result]").last).to_have_text("3 / 3. Correct.")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.get_by_role("img", name="with the arrivals")).to_be_visible()
    assert not serious_violations(page)
    page.goto(f"{site}/practise")
    expect(page.get_by_role("link", name="Populations with arrivals")).to_contain_text("1 done, 1 fully right")


def test_back_and_reload_return_to_the_same_exercise(page, site):
    page.goto(f"{site}/practise?skill=populations+with+arrivals")
    page.locator(".boxes input").first.fill("123")
    check(page)
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator("#solution h2")).to_be_visible()
    shown = page.locator("main").text_content()
    page.get_by_role("link", name="Next question").click()
    expect(page.locator(".boxes input").first).to_have_value("")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("main")).to_have_text(shown)
        expect(page.locator(".boxes input").first).to_have_value("123")


def test_a_result_goes_when_its_answer_changes_and_an_exercise_counts_once(page, site):
    variant = open_exercise(page, site, trout())
    answer_rightly(page, variant)
    check(page)
    page.locator(".boxes input").first.fill("1")
    expect(page.locator("[data-result]")).to_have_text(["", "3 / 3. Correct."])
    page.reload()
    expect(page.locator("[data-result]")).to_have_text(["", "3 / 3. Correct."])
    check(page)
    answer_rightly(page, variant)
    check(page)
    expect(page.locator("[data-tally]")).to_have_text("1 done, 1 fully right.")


@pytest.mark.parametrize(("guesses", "right"), [(0, 1), (1, 0)])
def test_a_choice_must_be_right_first_time(page, site, guesses, right):
    variant = open_exercise(page, site, asking("which_matrix"))
    for wrong in page.locator("[type=radio]").evaluate_all("(all) => all.map((each) => each.value)"):
        if guesses and wrong not in variant.keys:
            page.get_by_label(wrong, exact=True).first.check()
            check(page)
            page.reload()
            break
    answer_rightly(page, variant)
    check(page)
    expect(page.locator("[data-tally]")).to_have_text(f"1 done, {right} fully right.")


@pytest.mark.parametrize(("guesses", "right"), [(["7", "seven?"], 1), (["7", "8"], 0)])
def test_a_typed_answer_may_be_corrected_once(page, site, guesses, right):
    variant = open_exercise(page, site, trout())
    answer_rightly(page, variant)
    for guess in guesses:
        page.locator(".boxes input").first.fill(guess)
        check(page)
    answer_rightly(page, variant)
    check(page)
    expect(page.locator("[data-tally]")).to_have_text(f"1 done, {right} fully right.")


def test_copying_the_solution_after_a_reload_is_not_fully_right(page, site):
    variant = open_exercise(page, site, trout())
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator("#solution h2")).to_be_visible()
    page.reload()
    answer_rightly(page, variant)
    check(page)
    expect(page.locator("[data-tally]")).to_have_text("1 done, 0 fully right.")


def test_no_answer_is_left_to_a_teacher(page, site):
    for reason in reasons():
        assert "teacher" not in verdict(Mark(Outcome.REVIEW, 0, 2, reason), Policy(2)), reason
    open_exercise(page, site, asking("diagram"))
    page.locator(".boxes input").last.fill("no idea")
    check(page)
    expect(page.locator("#exercise")).to_contain_text("Compare your drawing with the solution.")
    expect(page.locator(".result.review")).to_contain_text("Not marked.")
    expect(page.locator("#exercise")).not_to_contain_text("teacher")


def test_the_plot_of_a_population_with_arrivals_agrees_with_the_working(page, site):
    variant = open_exercise(page, site, trout())
    page.get_by_role("button", name="Show the solution").click()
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
