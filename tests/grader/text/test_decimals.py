import pytest

from chainmark.grader.text.decimals import localised_paragraph
from chainmark.grader.text.document import plain
from chainmark.grader.text.language import language_of
from chainmark.grader.text.markup import paragraph


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("$0.25$", "0,25"),
        ("$0,25$", "0,25"),
        ("$(0.25, 0.75)$", "(0,25;0,75)"),
        ("$n = 1, 2, 3$", "n=1;2;3"),
        ("Apartado 1.2, con $p$", "Apartado1.2,conp"),
    ],
)
def test_only_mathematics_takes_the_decimal_comma(written, printed):
    assert "".join(plain(localised_paragraph(paragraph(written), language_of("es"))).split()) == printed
