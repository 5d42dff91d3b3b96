"""Divides the wrong answers to a part into cases that the grader marks alike, for an LMS that takes the first match.

Each known mistake is a region. Where regions overlap, the overlap is a case of its own, and comes before them.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from chainmark.generator.lms import regions
from chainmark.generator.lms.judging import NO_CREDIT, Judgement, Marker
from chainmark.generator.lms.mistakes import to_figures
from chainmark.generator.lms.regions import Filled, Region, arranged
from chainmark.grader.marking.markscheme import CLOSE

_MOST_GUESSES = 16


class Case(NamedTuple):
    region: Region
    verdict: Judgement


def _guesses(marker: Marker, earning: Iterable[Region]) -> Iterator[Filled]:
    """Yield the answers in these regions that take no work: those that are copied, or have only one figure."""
    for region in earning:
        boxes = []
        for spans in region:
            plain = marker.printed | {to_figures(end, 1) for end in spans[0]}
            boxes.append(sorted([x for x in plain if regions.within(x, spans)]))
        yield from islice(product(*boxes), _MOST_GUESSES)


def _one_entry_out(marker: Marker, region: Region) -> Iterator[Region]:
    """Yield the pieces of a region, on the edge of the right answer, in which every box but one is right."""
    shared = list(map(regions.common, region, marker.right))
    if len(region) > 1 and shared.count(()) <= 1:
        pieces = [(*shared[:place], spans, *shared[place + 1 :]) for place, spans in enumerate(region)]
        yield from filter(all, pieces)


def _with_overlaps(given: Iterable[Region]) -> list[Region]:
    """Add every overlap of the regions, and put each before those that hold it."""
    found: dict[Region, None] = {}
    for region in given:
        if region not in found:
            overlaps = [regions.overlap(region, other) for other in found]
            found |= dict.fromkeys([region, *filter(None, overlaps)])
    return sorted(found, key=regions.size)


def _likeliest(
    marker: Marker, typed: Iterable[Filled], taken: Sequence[Region], family: str | None
) -> Judgement | None:
    """Mark the first of these answers that no earlier case would take, and that is not right."""
    for filled in typed:
        if not any(regions.holds(region, filled) for region in taken):
            verdict = marker.verdict(filled, family)
            if verdict.earned < marker.part.marks:
                return verdict
    return None


def _plain_slip(marker: Marker, region: Region) -> Judgement | None:
    """Spare the grader a region that one slip alone explains, if the markscheme gives that slip nothing."""
    names = {each.name for each in marker.mistakes if each.is_slip and regions.overlap(each.region, region)}
    if len(names) == 1 and not marker.credits.get(name := names.pop()):
        return Judgement(0, name)
    return None


def _judged(marker: Marker, proposed: dict[Region, str | None], taken: list[Region]) -> Iterator[Case]:
    """`proposed` gives the family of each region that is not simply a listed mistake."""
    own = {each.region: each for each in marker.mistakes}
    for region in _with_overlaps(proposed):
        mistake, verdict, typed = own.get(region), None, regions.corners(region)
        if mistake and mistake.is_slip:
            verdict = _plain_slip(marker, region)
        if mistake and (len(region) == 1 or len(set(mistake.typed)) > 1):  # entries all the same are marked apart
            typed = chain([mistake.typed], typed)
        if verdict := verdict or _likeliest(marker, typed, taken, proposed.get(region)):
            yield Case(region, verdict)
            taken = [*taken, region]


def _proposed(marker: Marker) -> dict[Region, str | None]:
    proposed: dict[Region, str | None] = {}
    earning = [each.region for each in marker.mistakes if marker.credits.get(each.name)]
    if CLOSE in marker.credits and marker.shape.unit != "whole":
        earning.append(marker.close)
        proposed[marker.close] = CLOSE
    proposed |= dict.fromkeys(map(regions.only, [*marker.roundings, *_guesses(marker, earning)]))
    for mistake in marker.mistakes:
        proposed[mistake.region] = None
        if not mistake.is_slip:
            proposed |= dict.fromkeys(_one_entry_out(marker, mistake.region))
        for filled in marker.other_spellings(mistake):
            if marker.credits.get(mistake.name) or any(regions.holds(region, filled) for region in earning):
                proposed[regions.only(filled)] = mistake.name
    return proposed


def wrong_cases(marker: Marker, also: Iterable[Region] = ()) -> list[Case]:
    """Return the cases to try after the right answer, with the entries in each order that is accepted."""
    right = [arranged(marker.right, order) for order in marker.orders]
    full = Judgement(marker.part.marks)
    fair = [region for typed, region in marker.other_ways if marker.verdict(typed, "another way") == full]
    cases = [Case(region, full) for region in fair]
    cases += _judged(marker, _proposed(marker) | dict.fromkeys(also), right + fair)
    turned = [Case(arranged(region, order), verdict) for region, verdict in cases for order in marker.orders]
    return list(dict.fromkeys(turned))


def worth_listing(cases: Sequence[Case]) -> list[Case]:
    """Leave out each case that says nothing, unless it keeps an answer from a later one."""
    return [
        case
        for place, case in enumerate(cases)
        if case.verdict != NO_CREDIT or any(regions.overlap(case.region, later.region) for later in cases[place + 1 :])
    ]
