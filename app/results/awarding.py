"""Checks a mark that a teacher gives, whether as a number or point by point."""

import re
from collections.abc import Sequence

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.marking.marks import Policy
from chainmark.grader.parts.scheme import method_behind

Award = float | str | Sequence[float]
"""A number of marks, the marks for each point, or either as text: "2", "M1 A1 A0"."""

_POINT = r"([MAR]) ?(\d{1,3}(?:\.\d{1,3})?)"


def _read(text: str, policy: Policy, part: str) -> float | list[float]:
    if re.fullmatch(r"\s*-?\d*[.,]?\d+\s*", text):
        return float(text.replace(",", "."))
    given = re.findall(_POINT, text.upper())
    understood = re.fullmatch(r"[\s,()]*", re.sub(_POINT, "", text.upper()))
    if not understood or [code for code, _ in given] != [point.code for point in policy.points]:
        *earlier, last = policy.points
        example = " ".join([*(point.label for point in earlier), f"{last.code}0"])
        raise ChainmarkError(
            f'"{text}" is not a mark for part {part}; give a number, or every point, as in "{example}"'
        )
    return [float(number) for _, number in given]


def _check_points(given: Sequence[float], policy: Policy, part: str) -> None:
    points = policy.points
    labels = " ".join(point.label for point in points)
    if len(given) != len(points) or not all(0 <= x <= point.marks for x, point in zip(given, points, strict=True)):
        raise ChainmarkError(f"the points of part {part} are {labels}; give each from 0 up to what it is worth")
    for place, earned in enumerate(given):
        method = method_behind(place, points)
        if earned and method is not None and given[method] < points[method].marks:
            raise ChainmarkError(f"the points of part {part} are {labels}, and an A cannot be given without its M")


def checked_award(award: Award, policy: Policy, part: str) -> tuple[float, tuple[float, ...]]:
    """Return the marks in all, and those for each point if they were given so."""
    given = _read(award, policy, part) if isinstance(award, str) else award
    if isinstance(given, Sequence):
        _check_points(given, policy, part)
        return sum(given), tuple(given)
    if not 0 <= given <= policy.marks:
        raise ChainmarkError(f"part {part} is out of {policy.marks}, so its mark must be from 0 to {policy.marks}")
    return given, ()
