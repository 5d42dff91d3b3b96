"""Stress-tests a bank, so that its author learns of weak questions before a class does."""

from collections import Counter
from collections.abc import Hashable, Iterator
from fractions import Fraction
from itertools import combinations, permutations
from string import ascii_lowercase

from msgspec import Struct

from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.issue.copying import predictable_choices, uncovered
from chainmark.generator.issue.issuing import freeze, set_question
from chainmark.generator.issue.stated_numbers import other_times, printed_results, unstated
from chainmark.generator.issue.stock_words import stock_words
from chainmark.generator.render.geometry import lay_out
from chainmark.generator.render.views import question_view
from chainmark.generator.variants.deal import Dealer, effort
from chainmark.generator.variants.randomness import Stream
from chainmark.generator.variants.vet import Candidate, Flaw, draw_variant, identity, objection
from chainmark.grader.maths.numbers import ONE, ZERO, round_at
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.parts.kind import Kind
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.shape import Grade
from chainmark.grader.text.document import Diagram

DRAWS = 1000
_STUDIED = 40
_COUNTED = 200


class QuestionReport(Struct, frozen=True):
    title: str
    draws: int
    fair: int
    """Distinct fair variants among the draws."""
    exhausted: bool
    """Whether the later draws brought no new one, so that `fair` is the whole pool."""
    rejected: dict[str, int]
    excused: list[str]
    """Rules that no draw could meet, and that are therefore not applied."""
    alike: list[str]
    """Slips that usually give the same answer, so that neither can be named."""
    giveaways: list[str]
    unstated: list[str]
    """Fixed numbers that the answers use, and that the author's text does not seem to hold."""
    mismatches: list[str]
    predictable: list[str]
    """Choices that have the same answer on nearly every sheet."""


def _alike(question: Question, draw: Candidate) -> Iterator[str]:
    for letter, kind, plan in zip(ascii_lowercase, draw.parts, question.parts, strict=False):
        shape = kind.shape(draw.stated)
        for (first, a), (second, b) in combinations(sorted(kind.slips(draw.stated), key=lambda slip: slip[0]), 2):
            if first != second and shape.compare(a, b, plan.policy.tolerance).grade is Grade.RIGHT:
                yield f"part ({letter}): {first} and {second}"


def _three_figures(x: Fraction) -> Fraction:
    return round_at(x, THREE_FIGURES.place(x))


def _numbers(kind: Kind, draw: Candidate) -> set[Fraction]:
    shape = kind.shape(draw.stated)
    if not isinstance(shape, Numbers):
        return set()
    entries = [x / 100 if shape.unit == "percent" else x for x in shape.flat(kind.solve(draw.stated))]
    return {_three_figures(x) for x in entries if x not in (ZERO, ONE)}


def _giveaways(question: Question, draw: Candidate) -> Iterator[str]:
    parts = list(zip(ascii_lowercase, draw.parts, strict=False))
    for letter, kind in parts:
        on_second = question.second and question.parts[ascii_lowercase.index(letter)].on_second
        given = question.second.given if question.second and on_second else question.given
        if given in kind.bare.given_away_by:
            way = "words" if given == "words" else f"a {given}"
            yield f"giving the chain as {way} gives away part ({letter})"
    for place, results in printed_results(question, draw).items():
        shown = set(map(_three_figures, results))
        for letter, kind in parts:
            if set() < _numbers(kind, draw) <= shown:
                yield f"{place} prints the answer to part ({letter})"
    for (first, a), (second, b) in permutations(parts, 2):
        if set() < (wanted := _numbers(b, draw)) <= _numbers(a, draw) and (
            first < second or wanted != _numbers(a, draw)
        ):
            yield f"the answer to part ({first}) holds the answer to part ({second})"
        if a.bare.prints and a.bare.prints in b.bare.given_away_by:
            yield f"what part ({first}) prints gives away part ({second})"


def _seen_in(share: float, findings: list[set[str]]) -> list[str]:
    counts = Counter(finding for each in findings for finding in each)
    return sorted(finding for finding, times in counts.items() if times > share * len(findings))


def check_question(bank: Bank, question: Question) -> QuestionReport:
    dealer, record, rng = Dealer(question), set_question(question), Stream("check")
    first = dealer.deal(rng)[1]
    assert first is not None
    verdicts: dict[Hashable, Flaw | None] = {}
    fair: list[Candidate] = []
    rejected, last_new = Counter[str](), 0
    draws = effort(question, DRAWS)
    for attempt in range(draws):
        draw = draw_variant(question, rng)
        if isinstance(draw, Flaw):
            rejected[str(draw)] += 1
            continue
        if (signature := identity(question, draw)) not in verdicts:
            verdicts[signature] = objection(question, draw, dealer.excused)
            if verdicts[signature] is None:
                fair.append(draw)
                last_new = attempt
        if verdicts[signature]:
            rejected[str(verdicts[signature])] += 1
    fair = fair or [first]
    studied = fair[: effort(question, _STUDIED) or 1]
    for draw in studied:
        view = question_view(1, record, freeze(question, record, draw, bank.tolerance), solved=True)
        for block in (*view.introduction, *(block for part in view.parts for block in part.working)):
            if isinstance(block, Diagram):
                lay_out(block)
    return QuestionReport(
        question.title,
        draws,
        len(fair),
        last_new < draws / 2 and rejected.total() < 0.95 * draws,
        dict(rejected.most_common()),
        sorted(map(str, dealer.excused)),
        _seen_in(0.5, [set(_alike(question, draw)) for draw in studied]),
        _seen_in(0.15, [{*_giveaways(question, draw), *uncovered(question, draw, studied)} for draw in studied]),
        _seen_in(0.5, [set(unstated(question, draw)) for draw in studied]),
        _seen_in(0.15, [{*other_times(question, draw), *stock_words(question, draw)} for draw in studied]),
        list(predictable_choices(question, fair[:_COUNTED])),
    )
