"""Rewrites a kind's words for the second chain, whose matrix is U and whose state vectors are u."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from chainmark.grader.parts.scheme import Earns
from chainmark.grader.text.document import Element, Indexed, Maths

_LETTERS = {"T": "U", "s": "u"}
_Piece = TypeVar("_Piece")


def _within(piece: Any, *, in_maths: bool) -> Any:
    if isinstance(piece, str):
        return _LETTERS.get(piece, piece) if in_maths else piece
    if isinstance(piece, tuple):
        return tuple([_within(each, in_maths=in_maths) for each in piece])
    if isinstance(piece, Earns):
        return replace(piece, shown=_within(piece.shown, in_maths=True))
    if isinstance(piece, Element):
        return _rebuilt(piece, in_maths=isinstance(piece, Maths | Indexed))
    return piece


def _rebuilt(element: Struct, *, in_maths: bool) -> Struct:
    return type(element)(*_within(astuple(element), in_maths=in_maths))


def for_second(piece: _Piece) -> _Piece:
    renamed: _Piece = _within(piece, in_maths=False)
    return renamed
