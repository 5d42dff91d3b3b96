"""The working of parts about eigenvalues and eigenvectors."""

from collections.abc import Iterable
from fractions import Fraction

from chainmark.grader.maths.numbers import Vector
from chainmark.grader.text import notation
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.story import Story


def eigenpairs(story: Story, modes: Iterable[tuple[Fraction, Vector]]) -> Paragraph:
    pairs = [
        story.say(
            r"${vector}$ for $\lambda = {value}$",
            vector=story.vector(vector, notation.exact),
            value=story.number(value),
        )
        for value, vector in modes
    ]
    return story.language.listed(pairs)
