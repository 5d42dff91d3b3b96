"""Read one line of marks as a number."""

from collections.abc import Sequence
from dataclasses import dataclass

from chainmark.intake.scans.characters import WrittenLine, line_of
from chainmark.intake.scans.decoding import spellings
from chainmark.intake.scans.fitting import accounts_for, likelihood, mended
from chainmark.intake.scans.recogniser import recognise
from chainmark.intake.scans.redrawing import views_of
from chainmark.intake.scans.second_opinion import weighed
from chainmark.intake.scans.strokes import PenMark
from chainmark.intake.scans.trouble import has_a_raised_digit, has_two_numbers, is_crossed_out, is_overwritten
from chainmark.store.paper import BoxReading, Doubt

_SURE_AT_A_GLANCE = 0.9
_SURE = 0.7
"""The least share of the odds that a reading must have, among all the numbers that it could be."""
_LIKE_A_NUMBER = 0.02
"""The least probability that it must have, where letters and signs count too."""


@dataclass(frozen=True)
class NumberGuess:
    text: str
    share: float
    probability: float


def number_in(marks: Sequence[PenMark]) -> BoxReading:
    line = line_of(marks)
    guess = _best_guess(line)
    return BoxReading(guess.text.replace(".", line.decimal_mark), _doubt(guess, line))


def _doubt(guess: NumberGuess, line: WrittenLine) -> Doubt:
    if has_two_numbers(line) or is_crossed_out(line, guess.text):
        return "crossed_out"
    if is_overwritten(line, guess.text, hard_to_read=guess.probability < _SURE):
        return "crossed_out"
    if guess.share < _SURE or guess.probability < _LIKE_A_NUMBER:
        return "unclear_writing"
    if line.strays or not accounts_for(guess.text, line) or has_a_raised_digit(line, guess.text):
        return "unclear_writing"
    return ""


def _best_guess(line: WrittenLine) -> NumberGuess:
    """Add up the views' votes, stopping as soon as they leave no doubt."""
    votes: dict[str, float] = {}
    guess = NumberGuess("?", 0, 0)
    for looks, view in enumerate(views_of(line), 1):
        for spelling, probability in spellings(recognise(view)).items():
            text = mended(spelling, line)
            votes[text] = votes.get(text, 0) + probability
        odds = {text: vote * likelihood(text, line) for text, vote in weighed(votes, line.shapes).items()}
        if not any(odds.values()):
            continue
        best = max(odds, key=odds.__getitem__)
        guess = NumberGuess(
            best,
            odds[best] / sum(odds.values()),
            sum(vote for text, vote in votes.items() if accounts_for(text, line)) / looks,
        )
        if guess.share >= _SURE_AT_A_GLANCE and guess.probability >= _SURE and accounts_for(best, line):
            break
    return guess
