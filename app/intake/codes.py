"""The codes that the answer page hands in: CM1, the answers as JSON in base 64, and a CRC-32, joined by dots."""

import base64
import binascii
import zlib
from itertools import accumulate

import msgspec

from chainmark.generator.issue.assignment import Student
from chainmark.grader.patterns import deferred
from chainmark.roster.names import clean
from chainmark.store.records import Submission

PREFIX = "CM1."
_BODY = deferred(r"([A-Za-z0-9+/]+)\.([0-9a-f]{8})")
# What mail and chat programs put into a long line as they break it or quote it. None of it can be part of a code.
_WRAPPING = deferred(r"<w?br ?/?>|&gt;|&nbsp;|[\s>|=\u00ad\u200b-\u200f\u2060]")


class HandIn(msgspec.Struct):
    assignment: str
    student: str
    sheet: str
    answers: dict[str, str]


def write_code(hand_in: HandIn) -> str:
    payload = base64.b64encode(msgspec.json.encode(hand_in)).rstrip(b"=")
    return f"{PREFIX}{payload.decode('ascii')}.{zlib.crc32(payload):08x}"


def _read(body: str) -> HandIn | None:
    match = _BODY.match(_WRAPPING.sub("", body))
    if not match or zlib.crc32(match[1].encode("ascii")) != int(match[2], 16):
        return None
    try:
        return msgspec.json.decode(base64.b64decode(match[1] + "=="), type=HandIn)
    except (binascii.Error, msgspec.DecodeError, UnicodeDecodeError):
        return None


def read_codes(text: str, source: str, line: int = 0, sender: Student | None = None) -> list[Submission]:
    """Return a submission for each code in the text. One that is damaged says so, and is not guessed at."""
    sender = sender or Student("")
    found = []
    pieces = text.split(PREFIX)
    for body, breaks in zip(pieces[1:] or [""], accumulate(piece.count("\n") for piece in pieces), strict=False):
        where = 1 + breaks if len(pieces) > 2 and not line else line
        if hand_in := _read(body):
            student = Student(clean(hand_in.student), sender.id, sender.email)
            found.append(
                Submission(
                    source,
                    where,
                    student,
                    hand_in.sheet,
                    hand_in.answers,
                    sender=sender.name,
                    assignment=hand_in.assignment,
                    by_student=True,
                )
            )
        else:
            problem = "the code is damaged or incomplete; ask for it again"
            found.append(Submission(source, where, sender, by_student=True, problem=problem))
    return found
