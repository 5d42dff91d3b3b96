"""Typesets worksheets with their corner codes, and says where their boxes fell."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from chainmark.generator.issue.printed import Copy
from chainmark.generator.render import corner_codes, locating, typesetting
from chainmark.generator.render.views import SheetView

_PARTS_TO_A_PAGE = 3


class Typeset(Struct):
    pdf: bytes
    copies: list[Copy]
    """Those that can be scanned, which a teacher's own template may prevent."""
    complete: bool


def _part_names(sheet: SheetView) -> list[str]:
    return [part.name for question in sheet.questions for part in question.parts]


class Worksheets:
    """`write` returns the Typst for some sheets, given the outlines of their codes."""

    def __init__(self, assignment: str, write: Callable[..., str], owners: corner_codes.Owners, release: str) -> None:
        self._assignment = assignment
        self._write = write
        self._owners = owners
        self._release = release

    def _token(self, sheet: SheetView) -> str:
        source = self._write(sheets=[sheet], codes=[[]])
        description = f"{self._release} {typesetting.setup_for(source)} {source}"
        return corner_codes.claim_token(self._owners, sheet.code, sheet.name, description)

    def _source(self, sheets: Sequence[SheetView], tokens: list[str], pages: int) -> str:
        codes = [
            corner_codes.outlines(self._assignment, sheet.code, token, pages)
            for sheet, token in zip(sheets, tokens, strict=True)
        ]
        return self._write(sheets=sheets, codes=codes)

    def prepare(self, sheets: Sequence[SheetView]) -> Callable[[], Typeset]:
        """Return the job of typesetting these sheets, which another thread may do."""
        tokens = [self._token(sheet) for sheet in sheets]
        guess = len(_part_names(sheets[0])) // _PARTS_TO_A_PAGE + 2
        source = self._source(sheets, tokens, guess)
        return lambda: self._typeset(sheets, tokens, source, guess)

    def _typeset(self, sheets: Sequence[SheetView], tokens: list[str], source: str, coded_pages: int) -> Typeset:
        pdf, answer = typesetting.to_pdf_and_answer(source, locating.QUERY)
        found = locating.located(answer)
        longest = max((len(copy.pages) for copy in found.values()), default=0)
        if longest > coded_pages:  # only typesetting shows how many pages need codes
            return self._typeset(sheets, tokens, self._source(sheets, tokens, longest), longest)
        copies = []
        for place, copy in found.items():
            sheet = sheets[place]
            if {part.name for page in copy.pages for part in page.parts} == set(_part_names(sheet)):
                copies.append(Copy(tokens[place], sheet.code, sheet.name, copy.size, copy.first, tuple(copy.pages)))
        return Typeset(pdf, copies, complete=len(copies) == len(sheets))
