"""The steps of solutions about eigenvalues. Every line was worked out separately."""

import pytest
from support import bank

from chainmark.api.setting import deal
from chainmark.grader.parts.scheme import Earns
from chainmark.grader.text.document import Bullets, Display, plain

SHOPS = "states: [A, B], matrix: '0.8 0.1; 0.2 0.9', start: {A: 1200, B: 1200}"
SHOPS_BY_ROWS = "states: [A, B], matrix: '0.8 0.2; 0.1 0.9', start: {A: 1200, B: 1200}"
THREE = "states: [A, B, C], matrix: '0.8 0.1 0.1; 0.1 0.5 0.3; 0.1 0.4 0.6', start: C"
FOUR = "states: [A, B, C, D], matrix: '0.5 0 0 0; 0.5 0.2 0 0; 0 0.8 0 0; 0 0 1 1', start: A"
FORMULA = "{ask: formula, of: A}"


def worked(chain, part, top=""):
    record = deal(bank(f"{chain}, parts: [{part}]", top=top), seed=1).questions[0]
    [variant] = record.variants
    return variant.parts[0], variant.parts[0].working(record.facts(variant))


def assert_shows(working, steps):
    lines = []
    for block in working:
        if isinstance(block, Display):
            lines += block.lines
        elif isinstance(block, Bullets):
            lines += block.items
        elif not isinstance(block, Earns):
            lines.append(block)
    text = "".join(map(plain, lines)).replace(" ", "").replace("−", "-")
    for step in steps:
        _, found, text = text.partition(step.replace(" ", ""))
        assert found, step


@pytest.mark.parametrize(
    ("chain", "part", "steps"),
    [
        (
            SHOPS,
            "eigenvalues",
            ["det(0.8-λ 0.1; 0.2 0.9-λ) = 0", "(0.8-λ)(0.9-λ) - 0.1×0.2", "λ^2 - 1.7λ + 0.7", "(λ-1)(λ-0.7) = 0"],
        ),
        (
            THREE,
            "eigenvalues",
            [
                "(0.8-λ)det(0.5-λ 0.3; 0.4 0.6-λ) - 0.1det(0.1 0.3; 0.1 0.6-λ) + 0.1det(0.1 0.5-λ; 0.1 0.4)",
                "(0.8-λ)(λ^2 - 1.1λ + 0.18) - 0.1(-0.1λ + 0.03) + 0.1(0.1λ - 0.01)",
                "-λ^3 + 1.9λ^2 - 1.04λ + 0.14",
                "(λ-1)(λ^2 - 0.9λ + 0.14) = 0",
            ],
        ),
        (FOUR, "eigenvalues", ["calculator", "λ^4 - 1.7λ^3 + 0.8λ^2 - 0.1λ", "λ(λ-1)(λ-0.5)(λ-0.2) = 0"]),
        (
            SHOPS,
            "{ask: eigenvector, which: 2}",
            ["λ = 1,0.7", "(0.8 0.1; 0.2 0.9)(x; y) = 0.7(x; y)", "0.1x + 0.1y = 0"],
        ),
        (
            THREE,
            "{ask: eigenvector, which: 1}",
            [
                "(-0.2x + 0.1y + 0.1z) + 2(0.1x - 0.5y + 0.3z) = 0",
                "-0.9y + 0.7z = 0",
                "Take z = 9. Then y = 7, and -0.2x + 0.7 + 0.9 = 0 gives x = 8.",
            ],
        ),
        (SHOPS, "diagonalise", ["λ^2 - 1.7λ + 0.7", "-0.2x + 0.1y = 0", "(1; 2)", "0.1x + 0.1y = 0", "(1; -1)"]),
        (
            SHOPS,
            FORMULA,
            [
                "det(0.8-λ 0.1; 0.2 0.9-λ)",
                "P = (1 1; 2 -1)",
                "P^-1 = 1/-3(-1 -1; -2 1) = 1/3(1 1; 2 -1)",
                "PD^nP^-1s_0",
                "(1 1; 2 -1)(800; 400(0.7)^n)",
                "(800 + 400(0.7)^n; 1600 - 400(0.7)^n)",
            ],
        ),
        (THREE, FORMULA, ["1/120(5 5 5; 16 -8 -8; -3 69 -51)", "1/3 - 1/3(0.7)^n", "3/8 + 1/5(0.7)^n + 17/40(0.2)^n"]),
        (FOUR, FORMULA, ["0^n = 0"]),
    ],
)
def test_no_step_is_skipped(chain, part, steps):
    assert_shows(worked(chain, part)[1], steps)


def test_the_row_convention_multiplies_from_the_left():
    _, working = worked(SHOPS_BY_ROWS, FORMULA, "notation: row")
    assert_shows(working, ["P = (1 2; 1 -1)", "s_0PD^nP^-1", "(2400 1200(0.7)^n)", "[800 + 400(0.7)^n]"])
    _, working = worked(SHOPS_BY_ROWS, "{ask: eigenvector, which: 1}", "notation: row")
    assert_shows(working, ["(x y)(0.8 0.2; 0.1 0.9) = (x y)", "-0.2x + 0.1y = 0"])


@pytest.mark.parametrize("chain", [SHOPS, THREE, FOUR])
@pytest.mark.parametrize(
    "part", ["characteristic_polynomial", "eigenvalues", "{ask: eigenvector, which: 2}", "diagonalise", FORMULA]
)
def test_each_point_but_the_last_stands_in_the_working(chain, part):
    kind, working = worked(chain, part)
    assert [each.criterion for each in working if isinstance(each, Earns)] == list(kind.scheme)[:-1]
