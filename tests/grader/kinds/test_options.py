"""An option with no default, of its own or on its field, must be set."""

from typing import ClassVar

import jsonschema
import pytest
import yaml
from msgspec import field

from chainmark.generator.bank.keys import part_schema
from chainmark.generator.bank.load import parse_bank
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.kinds import KINDS
from chainmark.grader.parts.kind import ONE_OR_ALL, STEPS, Kind, Option
from chainmark.grader.parts.scheme import Criterion


class Demanding(Kind, frozen=True, tag="demanding"):
    skill = "paths"
    scheme: ClassVar = {Criterion("answer", "A", "The answer"): 1}
    options: ClassVar = {"from": Option("state", "The present state."), "steps": STEPS, "of": ONE_OR_ALL}

    source: int = field(name="from")
    steps: int
    of: int | None = None


@pytest.fixture(autouse=True)
def demanding(monkeypatch):
    monkeypatch.setitem(KINDS, "demanding", Demanding)


def load(part):
    return parse_bank(f"questions:\n  - states: [A, B]\n    parts:\n      - matrix\n      - {part}\n", "bank.yaml")


def fits_schema(part):
    return jsonschema.Draft7Validator(part_schema(KINDS)).is_valid(yaml.safe_load(part))


@pytest.mark.parametrize("part", ["demanding", "{ask: demanding}", "{ask: demanding, steps: 2, of: A}"])
def test_leaving_out_a_required_option_is_an_error_at_its_line(part):
    with pytest.raises(ChainmarkError, match=r'bank\.yaml:5: demanding needs "from"; .* The present state'):
        load(part)
    assert not fits_schema(part)


def test_options_with_a_default_may_be_left_out():
    part = "{ask: demanding, from: B}"
    assert load(part).questions[0].parts[1].options == {"source": [1], "steps": range(2, 5)}
    assert fits_schema(part)
