"""Find the numbers that the recogniser's steps could spell, and how likely each is."""

import re
from collections import defaultdict

from chainmark.intake.scans.recogniser import GAP, SYMBOLS, Steps

_NUMBER = re.compile(r"-?(\d+|\d*\.\d+)(/(\d+|\d*\.\d+)|%)?")
_START_OF_A_NUMBER = re.compile(r"-?(\d*\.?\d*|(\d+|\d*\.\d+)(/\d*\.?\d*|%))")
_BEAM = 24
_NEGLIGIBLE = 1e-4


def spellings(steps: Steps) -> dict[str, float]:
    """Return the probability of each likely number, by a CTC beam search. A decimal comma is given as a point."""
    beam = {("", ""): 1.0}
    for step in steps.tolist():
        likely = [(symbol, chance) for symbol, chance in zip(SYMBOLS, step, strict=False) if chance > _NEGLIGIBLE]
        grown: dict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            grown[text, ""] += so_far * step[GAP]
            for symbol, chance in likely:
                if symbol == last:
                    grown[text, last] += so_far * chance
                elif _START_OF_A_NUMBER.fullmatch(text + symbol):
                    grown[text + symbol, symbol] += so_far * chance
        beam = dict(sorted(grown.items(), key=lambda entry: -entry[1])[:_BEAM])
    numbers: dict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        if is_number(text):
            numbers[text] += chance
    return numbers


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text))
