"""Weigh the recogniser's readings of a line against what the shape of each glyph says."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

Chances = Mapping[str, float]

_LEAK = 0.003
"""However sure the recogniser is of a digit, the one that the shape suggests keeps this chance."""
_MISTAKEN_FOR = {"1": "27", "3": "79", "4": "7", "5": "9", "6": "04", "7": "12", "9": "4"}
_USUAL_LEAK = 0.15
"""The same, for the mistakes that the recogniser often makes."""
_FLOOR = 0.002
"""However sure the shape is, every other digit keeps this chance."""
_UNCUT = 0.01
"""The chance of two characters in a glyph that looks like one."""
_LIKELIEST = 8


def weighed(votes: Mapping[str, float], shapes: Sequence[Chances]) -> dict[str, float]:
    """Return the odds on each reading, and on those that differ from one only where a shape suggests another digit."""
    odds: dict[str, float] = defaultdict(float)
    for text in sorted(votes, key=votes.__getitem__, reverse=True)[:_LIKELIEST]:
        for variant, factor in _variants(text, shapes).items():
            odds[variant] += votes[text] * factor
    return odds


def _variants(text: str, shapes: Sequence[Chances]) -> dict[str, float]:
    """Return the likeliest texts that a reading could stand for, each with the factor for how well it fits."""
    characters = len(text.replace(".", ""))
    if characters > len(shapes) or (characters < len(shapes) and not text.endswith("%")):  # Rings may stand apart.
        return {text: max(_UNCUT, *(shape["?"] for shape in shapes))}
    variants = {"": 1.0}
    remaining = iter(shapes)
    for character in text:
        choices = {".": 1.0} if character == "." else _choices(character, next(remaining))
        grown = {start + end: so_far * factor for start, so_far in variants.items() for end, factor in choices.items()}
        variants = dict(sorted(grown.items(), key=lambda entry: -entry[1])[:_LIKELIEST])
    return variants


def _choices(character: str, shape: Chances) -> dict[str, float]:
    if not character.isdigit():
        return {character: 1}
    suggested = max("0123456789", key=shape.__getitem__)
    fit = {digit: shape[digit] + 0.1 * shape["?"] + _FLOOR for digit in (suggested, character)}
    if suggested != character:
        fit[suggested] *= _USUAL_LEAK if suggested in _MISTAKEN_FOR.get(character, "") else _LEAK
    return fit
