"""Typesets worksheets with their corner codes, and says where their boxes fell."""

from collections.abc import Callable, Sequence
from math import ceil

from chainmark.generator.issue.printed import Copy
from chainmark.generator.render import corner_codes, locating, typesetting
from chainmark.generator.render.press import PressJob, Typeset
from chainmark.generator.render.views import SheetView

_PAGE, _INTRODUCTION, _PROMPT = 215, 65, 12  # their usual heights, in mm


def _part_names(sheet: SheetView) -> list[str]:
    return [part.name for question in sheet.questions for part in question.parts]


def _likely_pages(sheet: SheetView) -> int:
    parts = sum(_PROMPT + part.space.height for question in sheet.questions for part in question.parts)
    return ceil((parts + _INTRODUCTION * len(sheet.questions)) / _PAGE)


class Worksheets:
    """`write` returns the Typst for some sheets, given the outlines of their codes."""

    def __init__(
        self,
        assignment: str,
        write: Callable[..., str],
        owners: corner_codes.Owners,
        release: str,
        *,
        own_templates: bool,
    ) -> None:
        self._assignment = assignment
        self._write = write
        self._owners = owners
        self._release = release
        self._own_templates = own_templates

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

    def prepare(self, sheets: Sequence[SheetView]) -> PressJob:
        """Return the job of typesetting these sheets, which another thread may do."""
        tokens = [self._token(sheet) for sheet in sheets]
        guess = max(map(_likely_pages, sheets))
        source = self._source(sheets, tokens, guess)
        return lambda: self._typeset(sheets, tokens, source, guess)

    def _typeset(self, sheets: Sequence[SheetView], tokens: list[str], source: str, coded_pages: int) -> Typeset:
        pdf, answer = typesetting.to_pdf_and_answer(source, locating.QUERY, may_read_files=self._own_templates)
        found = locating.located(answer)
        longest = max((len(copy.pages) for copy in found.values()), default=0)
        if longest > coded_pages:  # only typesetting shows how many pages need codes
            return self._typeset(sheets, tokens, self._source(sheets, tokens, longest), longest)
        copies = {}
        for place, copy in found.items():
            sheet = sheets[place]
            if {part.name for page in copy.pages for part in page.parts} == set(_part_names(sheet)):
                copies[place] = Copy(tokens[place], sheet.code, sheet.name, copy.size, copy.first, tuple(copy.pages))
        return Typeset(pdf, copies)
