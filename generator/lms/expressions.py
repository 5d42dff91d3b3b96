"""QTI 2.1 expressions, as XML. They hold only our own names and numbers, and use operators that every player has."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from chainmark.generator.lms import regions
from chainmark.generator.lms.regions import Region, Spans


def variable(name: str) -> str:
    return f'<variable identifier="{name}"/>'


def joined(operator: str, operands: Iterable[str]) -> str:
    found = list(operands)
    return found[0] if len(found) == 1 else f"<{operator}>{''.join(found)}</{operator}>"


def chosen(name: str, option: str) -> str:
    return f'<match>{variable(name)}<baseValue baseType="identifier">{option}</baseValue></match>'


def _compared(operator: str, number: str, bound: Decimal) -> str:
    return f'<{operator}>{number}<baseValue baseType="float">{bound:f}</baseValue></{operator}>'


@lru_cache(maxsize=4096)
def within(number: str, spans: Spans) -> str:
    """Write out both bounds, because players disagree about `equal` with a tolerance."""
    tests = [joined("and", [_compared("gte", number, low), _compared("lte", number, high)]) for low, high in spans]
    return joined("or", tests)


def within_or_empty(box: str, spans: Spans) -> str:
    """Test a box, taking an empty one for 0 as the grader does."""
    if regions.within(Decimal(), spans):
        return f"<or><isNull>{box}</isNull>{within(box, spans)}</or>"
    return within(box, spans)


def inside(numbers: Sequence[str], region: Region) -> str:
    return joined("and", map(within, numbers, region))


def all_equal(boxes: Sequence[str]) -> str:
    return joined("and", (f"<{order}>{a}{b}</{order}>" for a, b in pairwise(boxes) for order in ("gte", "lte")))


def any_way(ways: Iterable[Iterable[str]]) -> str:
    return joined("or", (joined("and", tests) for tests in ways))
