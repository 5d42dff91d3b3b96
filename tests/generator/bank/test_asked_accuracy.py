"""The accuracy that an author's prompt asks for."""

import pytest
from support import bank, new, read

from chainmark.generator.bank.asked_accuracy import asked_accuracy


@pytest.mark.parametrize(
    ("prompt", "tolerance"),
    [
        ("Find the income, to the nearest cent.", "2 dp"),
        ("Find it (to the nearest whole number).", "0 dp"),
        ("Give it correct to two decimal places.", "2 dp"),
        ("Find it to 4 s.f.", "4 sf"),
        ("Calculer le revenu au centime près.", "2 dp"),
        ("Halle el ingreso, redondeado al euro más próximo.", "0 dp"),
        ("Dé su respuesta con 2 cifras significativas.", "2 sf"),
        ("Find it to the nearest per cent.", "None"),
        ("Find it to the nearest hundred dollars.", "None"),
        ("Using the share to 2 decimal places, find the income.", "None"),
    ],
)
def test_only_the_end_of_a_prompt_asks(prompt, tolerance):
    assert str(asked_accuracy(prompt)) == tolerance


def test_the_sheet_says_nothing_twice():
    prompt = "Of {population} people, {percent(move(A, B))}% move. Find the cost to the nearest euro."
    part = f"{{ask: value, prompt: '{prompt}', answer: population * steady(A)}}"
    new(bank(f"states: [A, B], population: 400, parts: [{part}]"))
    sheet = read("work/handout/worksheet.html")
    assert "nearest euro" in sheet
    assert "nearest whole" not in sheet and "in all." not in sheet and "%%" not in sheet
