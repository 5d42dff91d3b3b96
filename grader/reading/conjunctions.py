"""Tells a conjunction of one letter, such as the Spanish "y", from an unknown or a state that has the same letter."""

import re
from collections.abc import Iterator
from itertools import islice, product

from chainmark.grader.patterns import deferred
from chainmark.grader.reading.labels import match_labels
from chainmark.grader.reading.lexicon import Lexicon
from chainmark.grader.reading.words import Vocabulary

_LONE_LETTER = deferred(r"(?<!\w)[^\W\d_](?!\w)")
_BETWEEN_ITEMS = r"(?<=[\w%)\]},;.…'\n])\s(?:(<and_letters>)|<or_letters>)(?=\s+[-\w(\[{.£€])"
_BETWEEN_TERMS = r"(?<=[\w%)\],;.\n])\s?(?<=\s)<and_letters>(?=\s+[-\w(.])"
_MOST_WAYS = 32


def _is_a_label(place: int, text: str, words: Vocabulary) -> bool:
    """Whether the letter at this place is needed to complete a label for each state, as in "x 0,6 y 0,4"."""
    size = len(words.states)
    found = list(_LONE_LETTER.finditer(text))
    letters = [match[0].casefold() for match in found]
    if size < 2 or letters.count(text[place].casefold()) != 1:
        return False
    index = sum(match.start() < place for match in found)
    for first in range(max(index - size + 1, 0), min(index, len(letters) - size) + 1):
        matching = match_labels(tuple(letters[first : first + size]), words)
        if matching and not matching.free:
            return True
    return False


def spelt_out(text: str, words: Vocabulary) -> str:
    """Replace each letter that joins two items with a word that cannot be mistaken for anything else."""
    lexicon, joined_at = words.lexicon, -1

    def replace(match: re.Match[str]) -> str:
        nonlocal joined_at
        place = match.end() - 1
        follows_another = match.start() == joined_at  # the second y of "x 0,6 y y 0,4"
        if follows_another or text[place] in words.states or _is_a_label(place, text, words):
            return match[0]
        joined_at = match.end()
        return match[0][0] + lexicon.words("and" if match[1] else "or")[0]

    return lexicon.pattern(_BETWEEN_ITEMS).sub(replace, text)


def ways_to_part(text: str, lexicon: Lexicon) -> Iterator[str]:
    """Yield equations as they stand, and then with each letter that could be "and" taken to end one."""
    ways = []
    for side in text.split("="):
        cuts = lexicon.pattern(_BETWEEN_TERMS).finditer(side)
        ways.append([side, *(f"{side[: cut.start()]};{side[cut.end() :]}" for cut in cuts)])
    return map("=".join, islice(product(*ways), _MOST_WAYS))
