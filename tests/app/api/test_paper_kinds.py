"""Every kind of part can be answered on paper."""

import numpy as np
import pytest
from classroom import ADA
from documents import every_kind
from paperwork import WORK, copy_of, keys_of, scan, set_on_paper

import chainmark
from chainmark.simulated.filling import Paper, answer
from chainmark.simulated.ink import BALLPOINT
from chainmark.simulated.pen import made_up_hand

NOT_READ = {"DrawDiagram", "Equations", "CharacteristicPolynomial", "ClosedForm"}


def neatly_answered(assignment):
    """This writer forms each character in just one way, so that no answer is unclear by chance."""
    hand = made_up_hand(np.random.default_rng(3))
    forms = {character: hand(character) for character in "0123456789.-"}
    paper = Paper(WORK, copy_of(ADA), lambda each: forms.get(each) or hand(each), np.random.default_rng(1))
    paper.pen, paper.size, paper.spacing, paper.stacks_fractions = BALLPOINT, 4.6, 0.28, True
    answer(paper, assignment, keys_of(ADA))
    return paper


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_keys_written_in_the_boxes_earn_full_marks(language, paper):
    assignment = set_on_paper(every_kind(), [ADA], language=language, paper=paper)
    marked = chainmark.mark(WORK, scan(neatly_answered(assignment)), feedback=[])
    assert marked.problems == []
    found, expected = {}, {}
    for part in marked.handed_in[0].parts:
        kind = type(assignment.questions[part.question].variants[part.variant].parts[part.index]).__name__
        found[part.name, kind] = (part.mark.outcome, part.mark.earned, part.mark.suggested)
        expected[part.name, kind] = ("review", 0, None) if kind in NOT_READ else ("correct", part.mark.available, None)
    assert found == expected
