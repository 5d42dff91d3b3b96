import pytest
from support import bank, run, write

import chainmark

QUESTION = "states: [A, B], subject: %s, phrases: {A: %s}, parts: [steady_state]"


@pytest.mark.parametrize(
    ("top", "subject", "phrase", "noted"),
    [
        ("", "a customer", "walks | walk", None),
        ("", "La Liga", "walks", None),
        ("", "une cliente", "marche", "language: fr"),
        ("", "Lucía", "va a pie | van a pie | vaya a pie", "language: es"),
        ("language: es", "Lucía", "va a pie", "Forms are missing in question 1"),
        ("language: es", "Lucía", "va a pie | van a pie | vaya a pie", None),
    ],
)
def test_the_author_is_told_of_wording_that_will_read_badly(top, subject, phrase, noted):
    notes = chainmark.new(bank(QUESTION % (subject, phrase), top=top), "work", versions=2, formats=["html"]).notes
    assert [noted in note for note in notes] == ([True] if noted else [])


def test_check_gives_the_same_advice():
    write("bank.yaml", bank(QUESTION % ("une cliente", "marche")).text)
    assert "language: fr" in run("check", "bank.yaml").output
