import pytest
from playwright.sync_api import expect

PROJECTORS = [(1024, 768), (1280, 720), (1366, 768), (1920, 1080)]
OUT_OF_VIEW = """() => {
  const card = document.querySelector(".findings").getBoundingClientRect();
  return [...document.querySelectorAll(".findings mn, .findings p")].filter((each) => {
    const box = each.getBoundingClientRect(), display = each.closest(".display")?.getBoundingClientRect() ?? card;
    return box.left < card.left || box.right > Math.min(card.right, display.right + 1, innerWidth)
      || box.bottom > Math.min(card.bottom, innerHeight);
  }).map((each) => each.textContent);
}"""
CLIPPED_OR_TOUCHING = """(plot) => {
  const { width, height } = plot.viewBox.baseVal;
  const texts = [...plot.querySelectorAll("text")];
  const clipped = texts.filter((text) => {
    const box = text.getBBox();
    return box.x < 0 || box.y < 0 || box.x + box.width > width || box.y + box.height > height;
  });
  const names = [...plot.querySelectorAll("g text")], y = (text) => Number(text.getAttribute("y"));
  const touching = names.filter((a) => names.some((b) => a !== b && Math.abs(y(a) - y(b)) < 16));
  return [...clipped, ...touching].map((text) => text.textContent);
}"""


@pytest.fixture
def explore(page, site):
    """Open the page, and return a function that types into it and waits for the reply."""
    page.goto(f"{site}/explore")
    expect(page.locator(".findings")).to_be_visible()

    def type_in(**typed):
        page.evaluate("document.querySelector('#explored').replaceChildren()")
        page.evaluate("document.querySelectorAll('.error').forEach((error) => error.replaceChildren())")
        page.evaluate(
            "(typed) => Object.entries(typed).forEach(([name, text]) => document.forms[0][name].value = text)", typed
        )
        page.get_by_role("button", name="Show").click()
        expect(page.locator(".findings, .error:not(:empty)")).to_be_visible()

    return type_in


def by_rows(size):
    """Return a matrix whose rows alone sum to 1, and whose powers have long entries."""
    rows = [[7 + 2 * i + j for j in range(size - 1)] for i in range(size)]
    return [[f"0.{x:02}" for x in (100 - sum(row), *row)] for row in rows]


def text(rows):
    return "\n".join(map(" ".join, rows))


def test_exploring(page, explore):
    page.get_by_label("Transition matrix").fill("0 1\n1 0")
    expect(page.locator("#explored")).to_contain_text("periodic, with period 2")
    page.get_by_label("Transition matrix").fill("0.5 1\n0.4 0")
    expect(page.locator("[data-error=matrix]")).to_contain_text("1 sums to 0.9")


def test_every_number_is_in_view_on_a_projector(page, explore):
    for width, height in PROJECTORS:
        page.set_viewport_size({"width": width, "height": height})
        for size in range(2, 7):
            for rows in (by_rows(size), zip(*by_rows(size), strict=True)):
                explore(matrix=text(rows), steps="5")
                assert not page.evaluate(OUT_OF_VIEW), (width, size)


def test_rows_or_columns_can_be_chosen(page, explore):
    explore(matrix="0 1 0; 0 0 1; 1 0 0")
    expect(page.get_by_role("img", name="A to C: 1; B to A: 1; C to B: 1")).to_be_visible()
    expect(page.locator(".note")).to_contain_text("Both the rows and the columns sum to 1")
    page.get_by_label("Moves from a state").select_option("Rows")
    expect(page.get_by_role("img", name="A to B: 1; B to C: 1; C to A: 1")).to_be_visible()
    expect(page.locator(".note")).to_have_count(0)
    explore(matrix="0.95 0.04; 0.05 0.96", convention="")
    expect(page.locator(".note")).to_have_count(0)


def test_the_labels_of_the_plot_are_whole(page, explore):
    plot = page.locator(".plot")
    explore(matrix="0.6 0.8; 0.4 0.2", start="400000 100000", names=f"Greater Manchester and Lancashire, {'W' * 60}")
    expect(plot.locator(".level")).to_have_text(["0", "100000", "200000", "300000", "400000", "500000"])
    expect(plot.locator("g").first.locator("text")).to_have_text(["Greater Manchester", "and Lancashire"])
    assert not plot.evaluate(CLIPPED_OR_TOUCHING)
    names = ", ".join(f"The waiting room on floor number {n}" for n in range(12))
    explore(matrix=text([["1/12"] * 12] * 12), start=f"{10**15}" + " 0" * 11, names=names)
    assert not plot.evaluate(CLIPPED_OR_TOUCHING)
    assert len({line.get_attribute("stroke") for line in plot.locator("g").all()}) == 12


def test_a_slip_is_named_beside_its_own_field(page, explore):
    good = {"matrix": "0.8 0.3 0.2; 0.1 0.6 0.2; 0.1 0.1 0.6", "start": "", "names": "", "steps": "3"}
    for field, typed, words in [
        ("matrix", "0.85 0.3; 0.16 0.7", "Column 1 sums to 1.01 (0.85 + 0.16)"),
        ("matrix", "0.6 0.8; 0.4 O.2", 'row 2, column 2, "O.2"'),
        ("matrix", "0.6 <b>; 0.4 0.2", '"<b>"'),
        ("matrix", "0.7 0.3; 0.3 0.6", "Row 2 sums to 0.9"),
        ("start", "0.5 3 0.2", "Entry 2 of the start is 3"),
        ("start", "0.5 O.3 0.2", 'Entry 2 of the start, "O.3"'),
        ("start", f"{10**15} 1 0", "at most"),
        ("names", f"A, B, {'W' * 61}", "60 characters"),
        ("steps", "2.5", "whole number"),
        ("steps", "10001", "10,000"),
    ]:
        explore(**{**good, field: typed})
        expect(page.locator(f"[data-error={field}]")).to_contain_text(words)


def test_back_and_reload_return_to_the_same_chain(page, explore):
    explore(matrix="0 1 0\n0 0 1\n1 0 0", convention="row", names="Red & ré, Amber, Green", start="5 3 0", steps="4")
    shown = page.locator("#explored").text_content()
    page.get_by_role("link", name="Practise").click()
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#explored")).to_have_text(shown)
        expect(page.get_by_label("Transition matrix")).to_have_value("0 1 0\n0 0 1\n1 0 0")
    explore(matrix="0.5 1; 0.4 0")
    page.reload()
    expect(page.locator("[data-error=matrix]")).to_contain_text("Row 1 sums to 1.5")
    expect(page.locator("#explored")).to_be_empty()
