"""Every kind of part can be answered on paper."""

import shutil

import pytest
from classroom import ADA
from documents import every_kind
from paperwork import WORK, scan, script, set_on_paper

import chainmark
from chainmark.simulated.ink import BALLPOINT

NOT_READ = {"DrawDiagram", "Equations", "CharacteristicPolynomial", "ClosedForm", "WrittenAnswer"}


def marked_in_the_hand_of(writer, parts, size):
    """Write out the keys, and mark the pages that hold these parts."""
    paper = script(ADA, seed=writer, pen=BALLPOINT, size=size, spacing=0.28)
    pages = [paper.pages()[number] for number in sorted({paper.find(part)[0] for part in parts})]
    marked = chainmark.mark(shutil.copytree(WORK, f"writer{writer}"), scan(*pages), feedback=[])
    return [part for part in marked.handed_in[0].parts if part.name in parts]


@pytest.mark.parametrize(
    ("language", "paper", "large_print", "size"),
    [
        *((language, paper, [], 4.6) for language in ("en", "es", "fr") for paper in ("a4", "letter")),
        ("en", "a4", [ADA], 6.5),
        ("fr", "letter", [ADA], 4.6),
    ],
)
def test_the_keys_written_in_the_boxes_earn_full_marks(language, paper, large_print, size):
    """Any writer forms a digit badly now and then, so a few answers may be left to a second one."""
    assignment = set_on_paper(every_kind(), [ADA], language=language, paper=paper, large_print=large_print)
    unclear = []
    for part in marked_in_the_hand_of(0, assignment.part_names(), size):
        kind = assignment.questions[part.question].variants[part.variant].parts[part.index]
        if type(kind).__name__ in NOT_READ or kind.ask().endswith("_in_letters"):
            assert part.mark.outcome == "review" and part.mark.reason in ("not_read", "teacher_marks")
        elif part.mark.outcome == "review":
            unclear.append(part.name)
        else:
            assert (part.mark.outcome, part.mark.earned) == ("correct", part.mark.available)
    assert len(unclear) <= 3
    if unclear:
        assert {part.mark.outcome for part in marked_in_the_hand_of(1, unclear, size)} == {"correct"}
