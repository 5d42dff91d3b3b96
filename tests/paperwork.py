"""Set work on paper, answer it by hand and scan it. All of it happens in the folder "work".

set_on_paper()
paper = script(ADA, {"1b": "0.5; 0.5"})      # right, but for 1b; "" leaves a part blank
paper.cross_out("1a")                        # see `Paper` for what else a pen can do
chainmark.mark("work", scan(paper, script(BAO)))
"""

from pathlib import Path

import cv2
import numpy as np
from support import CLASS, ROBIN, bank, new

from chainmark.generator.issue.assignment import part_name
from chainmark.simulated.degrading import as_copier, as_phone, write_pdf
from chainmark.simulated.filling import Paper, answer
from chainmark.simulated.pen import made_up_hand
from chainmark.store import folder as folders
from chainmark.store.printings import Printings

WORK = Path("work")


def set_on_paper(source=None, students=CLASS, **options):
    """By default everyone has the robin's question: 1a is "0.6 0.8; 0.4 0.2" and 1b is "2/3; 1/3"."""
    source = source or bank(ROBIN + ", parts: [matrix, steady_state]")
    return new(source, students, **{"formats": ["pdf"], **options})


def copy_of(who):
    """Return the latest copy that has this student's label, or this sheet's code."""
    return [copy for copy in Printings(WORK).copies if who in (copy.student, copy.sheet)][-1]


def keys_of(who):
    assignment, code = folders.load(WORK), copy_of(who).sheet
    sheet = next(sheet for sheet in assignment.sheets if sheet.code == code)
    return {
        part_name(question, index): key
        for question, (record, place) in enumerate(zip(assignment.questions, sheet.variants, strict=True))
        if question in assignment.questions_on(sheet)
        for index, key in enumerate(record.variants[place].keys)
    }


def blank(who, seed=0, **habits):
    """Return an unused copy, and a writer. Habits are `Paper`'s: pen, size, spacing, stacks_fractions, tick_mark."""
    rng = np.random.default_rng([seed, *who.encode()])
    paper = Paper(WORK, copy_of(who), made_up_hand(rng), rng)
    for name, value in habits.items():
        setattr(paper, name, value)
    return paper


def script(who, changes=None, seed=0, **habits):
    """Return a copy with the right answers, except for the changes. Another seed is another writer."""
    paper = blank(who, seed, **habits)
    answer(paper, folders.load(WORK), keys_of(who) | (changes or {}))
    return paper


def pages_of(*papers):
    """Each is a `Paper` or one page."""
    return [page for paper in papers for page in (paper.pages() if isinstance(paper, Paper) else [paper])]


def scan(*papers, name="scan.pdf", dpi=200, seed=0):
    """Feed papers, or single pages, to a copier. Another seed is a rescan."""
    rng = np.random.default_rng(seed)
    write_pdf([as_copier(page, rng, dpi) for page in pages_of(*papers)], name, dpi)
    return name


def photograph(page, name="photo.jpg", seed=0):
    cv2.imwrite(name, as_phone(page, np.random.default_rng(seed)))
    return name
