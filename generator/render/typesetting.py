"""Writes text and mathematics as Typst, and compiles Typst to PDF or PNG."""

import re
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from chainmark.grader.errors import ChainmarkError
from chainmark.grader.text.document import Grid, Item, Maths, Ratio, Words, is_number

if TYPE_CHECKING:
    import typst

_NUMBER = re.compile(r"[\d.,]+")
_DECIMAL_COMMA = r' class("normal", \,) '  # bare, it would end an entry of a matrix, or have a space after it
_STRING = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": " ", "\r": " "})
# Text within these ranges is covered by the fonts inside Typst, so the slow search for system fonts can be skipped.
_BEYOND_OWN_FONTS = re.compile("[^\x00-\u017f\u0391-\u03c9\u2000-\u2026\u2192\u2212\u221e\u2248]")


class MissingGlyph(ChainmarkError):
    """Its arguments are the characters that no font has, and the text in which they stand if that is known."""

    def __str__(self) -> str:
        where = "".join(f' in "{holder}"' for holder in self.args[1:])
        return (
            f'no font on this computer has "{self.args[0]}"{where}, so the PDF would show an empty box. Install a font'
            " for it (the Noto fonts are free and cover every script), respell it, or choose the html format alone"
        )


def text(words: str) -> str:
    """Write text as a string literal, inside which nothing is markup."""
    return f'#"{words.translate(_STRING)}";'


def _atom(atom: str) -> str:
    if is_number(atom):
        return atom.replace("−", "-").replace(",", _DECIMAL_COMMA)
    if atom.isalpha() or atom in "=+<>" or not atom.isascii():
        return "quad" if atom.isspace() else atom.replace("−", "-")
    return "\\" + atom


def _cell(item: Item) -> str:
    return write(item) if isinstance(item, str) else f"display({write(item)})"


def inline(maths: Maths) -> str:
    source = write(maths)
    if number := _NUMBER.fullmatch(source.replace(_DECIMAL_COMMA, ",")):
        return text(number[0])  # an equation costs far more than text
    # Unless told otherwise, Typst shrinks a matrix inside a sentence, and breaks the line at an equals sign.
    source = f"$display({source})$" if "mat(" in source else f"${source}$"
    return (
        f"#box({source});" if re.search("[=≥≤→]", source) and len(source.replace(_DECIMAL_COMMA, ",")) < 60 else source
    )


@lru_cache(maxsize=4096)
def write(item: Item) -> str:
    if isinstance(item, str):
        return _atom(item)
    if isinstance(item, Maths):
        inside = " ".join(map(write, item.items)) or '""'
        return f"lr({inside})" if item.items[:1] == ("(",) and item.items[-1:] == (")",) else inside
    if isinstance(item, Grid):
        cells = " ; ".join([", ".join(map(_cell, row)) for row in item.rows])
        return f"mat(row-gap: #0.7em, {cells})" if "frac(" in cells else f"mat({cells})"
    if isinstance(item, Ratio):
        return f"frac({write(item.top)}, {write(item.bottom)})"
    if isinstance(item, Words):
        return text(item.text)[1:-1]
    scripts = [f"{side}: {write(part)}" for side, part in (("br", item.sub), ("tr", item.sup)) if part is not None]
    return f"attach({write(item.base)}, {', '.join(scripts)})"


@cache
def _system_fonts() -> str:
    import typst

    return ", ".join(sorted(typst.Fonts().families()))


def setup_for(source: str) -> str:
    """Describe all that decides how a source is laid out, apart from the source."""
    import typst

    fonts = _system_fonts() if _BEYOND_OWN_FONTS.search(source) else ""
    return f"{typst.__version__} {fonts}"  # type: ignore[attr-defined]


def _compiler(source: str, saved_as: Path | None = None) -> "typst.Compiler":
    import typst

    given: Any = saved_as or source.encode()
    return typst.Compiler(given, ignore_system_fonts=not _BEYOND_OWN_FONTS.search(source))


def _compile(compiler: "typst.Compiler", **options: Any) -> bytes | list[bytes]:
    import typst

    try:
        result = compiler.compile(**options)
    except typst.TypstError as error:
        if missing := re.search(r'the text `?"(.*)"`? could not be displayed', error.message):
            raise MissingGlyph(re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), missing[1])) from None
        raise ChainmarkError(f"Typst could not typeset this: {error.message}. Check any template of your own") from None
    assert result is not None
    return result


def _pdf(compiler: "typst.Compiler") -> bytes:
    # PDF/A forbids missing glyphs, so Typst reports one instead of printing a box.
    result = _compile(compiler, format="pdf", pdf_standards="a-2b", pdf_tags=False)
    assert isinstance(result, bytes)
    return result


def to_pdf(source: str) -> bytes:
    return _pdf(_compiler(source))


def to_pdf_and_answer(source: str, query: str, *, may_read_files: bool) -> tuple[bytes, str]:
    """Also return, as JSON, the value of a Typst expression about the finished document.

    Typst lays a source out again to answer, unless it read it from a file. But then it looks beside that file, and not
    in the working folder, for any picture that a teacher's template names.
    """
    if may_read_files:
        return to_pdf(source), _compiler(source).eval(query)
    with TemporaryDirectory() as folder:
        path = Path(folder, "sheets.typ")
        path.write_bytes(source.encode())
        compiler = _compiler(source, path)
        return _pdf(compiler), compiler.eval(query)


def forget() -> None:
    """Free what Typst remembers of earlier documents, which it keeps until ten more have been compiled."""
    compiler = _compiler("")
    for _ in range(11):
        compiler.compile(b"", format="svg")


def to_pngs(source: str, ppi: int) -> list[bytes]:
    if _BEYOND_OWN_FONTS.search(source):
        to_pdf(source)  # only a PDF reports a missing glyph
    result = _compile(_compiler(source), format="png", ppi=ppi)
    return [result] if isinstance(result, bytes) else result
