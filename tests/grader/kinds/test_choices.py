"""A choice is stored by the names of its options, so no order in the source can change its key."""

import json
import shutil

import pytest
from msgspec.structs import replace
from support import ROOT, bank, read, write

from chainmark.api.setting import deal
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.kinds.meaning import Meaning
from chainmark.store import folder

CHOICES = ("meaning", "which_matrix", "valid_matrix")


def first(ask):
    record = deal(bank(f"states: [A, B, C], parts: [{ask}]"), seed=1).questions[0]
    return record.variants[0].parts[0], record.facts(record.variants[0])


def test_reordering_the_mistakes_in_the_source_changes_no_stored_answer(monkeypatch):
    kind, facts = first("meaning")
    before = kind.solve(facts), dict(kind.slips(facts))
    monkeypatch.setattr(Meaning, "mistakes", Meaning.mistakes[::-1])
    assert (kind.solve(facts), dict(kind.slips(facts))) == before


@pytest.mark.parametrize("ask", CHOICES)
def test_the_options_and_the_key_follow_the_stored_order(ask):
    kind, facts = first(ask)
    backwards = replace(kind, offered=kind.offered[::-1])
    printed = [[option for _, option in part.prompt(facts)[-1].items] for part in (kind, backwards)]
    assert printed[1] == printed[0][::-1]
    assert backwards.solve(facts) == (3 - kind.solve(facts)[0],)


def test_every_choice_in_format_1_keeps_its_printed_key():
    seen = set()
    for path in ROOT.glob("tests/frozen/*/assignment.json"):
        for record in folder.load(path.parent).questions:
            for variant in record.variants:
                for kind, key in zip(variant.parts, variant.keys, strict=True):
                    if kind.ask() in CHOICES:
                        seen.add(kind.ask())
                        assert kind.solve(record.facts(variant)) == ("ABCD".index(key),)
    assert seen == set(CHOICES)


@pytest.mark.parametrize("questions", [None, [{}], [{"variants": [{"parts": [{"ask": "meaning", "shuffle": 24}]}]}]])
def test_a_damaged_file_in_format_1_is_called_damaged(questions, tmp_path):
    work = shutil.copytree(ROOT / "tests/frozen/format-1", tmp_path / "work")
    stored = json.loads(read(work / "assignment.json"))
    write(work / "assignment.json", json.dumps(stored | {"questions": questions}))
    with pytest.raises(ChainmarkError, match="this file is damaged"):
        folder.load(work)
