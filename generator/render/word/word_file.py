"""Puts sheets together as Word files.

python-docx makes the styles, the settings and the package. The sheets are given to it as finished XML, because it has
no equations or lists, and searches the whole document whenever a paragraph, a picture or a section is added.
"""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any

import docx
from docx.document import Document
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml.ns import nsdecls, qn
from docx.package import Package

from chainmark.generator.render.views import SheetView
from chainmark.generator.render.word.house_style import PageStyle, define_styles
from chainmark.generator.render.word.runs import printable
from chainmark.generator.render.word.word_blocks import BlockWriter
from chainmark.generator.render.word.word_lists import WordLists
from chainmark.generator.render.word.word_pictures import WordPictures
from chainmark.generator.render.word.word_sheets import Edition, SheetWriter
from chainmark.grader.text.language import Language

SHEETS_TO_A_FILE = 250
_LOCALES = {"en": "en-GB", "es": "es-ES", "fr": "fr-FR"}
_LONGEST_TITLE = 255  # that a file's properties may hold
_NAMESPACES = nsdecls("w", "m", "r", "wp", "a", "pic")
_PAGE_NUMBER = '<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
_KINDS_OF_PART = {
    "hdr": (CONTENT_TYPE.WML_HEADER, RELATIONSHIP_TYPE.HEADER),
    "ftr": (CONTENT_TYPE.WML_FOOTER, RELATIONSHIP_TYPE.FOOTER),
    "numbering": (CONTENT_TYPE.WML_NUMBERING, RELATIONSHIP_TYPE.NUMBERING),
}
_BORROWED = (RELATIONSHIP_TYPE.STYLES, RELATIONSHIP_TYPE.SETTINGS, RELATIONSHIP_TYPE.THEME)


def _xml(root: str, pieces: Iterable[bytes]) -> bytes:
    opening = f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n<w:{root} {_NAMESPACES}>'
    return b"".join([opening.encode(), *pieces, f"</w:{root}>".encode()])


def _blank(edition: Edition) -> Document:
    """Return a document with our styles, settings and properties, and no sheets."""
    document, language = docx.Document(), edition.language
    locale = _LOCALES.get(language.code, language.code)
    define_styles(document, edition.paper, locale)
    for setting in document.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")  # or Word opens it in Compatibility Mode
    title = language.phrase("{title}: solutions", title=edition.title) if edition.solved else edition.title
    properties = document.core_properties
    properties.title, properties.language = printable(title)[:_LONGEST_TITLE], locale
    properties.author, properties.comments = "Chainmark", ""
    properties.created = properties.modified = datetime.now(UTC)
    return document


class _WordFile:
    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._lists, self._pictures = WordLists(), WordPictures(edition.language)
        self._parts: dict[str, tuple[Part, str]] = {}
        self._body: list[bytes] = []
        self._section = ""

    def _attach(self, name: str, root: str, content: str) -> str:
        content_type, relationship = _KINDS_OF_PART[root]
        part = Part(PackURI(f"/word/{name}.xml"), content_type, _xml(root, [content.encode()]))
        self._parts[name] = part, relationship
        return name

    def add(self, sheet: SheetView) -> None:
        page = PageStyle(self._edition.paper, sheet.large_print)
        writer = SheetWriter(self._edition, BlockWriter(page, self._lists, self._pictures))
        # A section's settings go in a last paragraph of its own, unless it is the last section.
        ending = PageStyle(page.paper, large=False).paragraph("Gap", "", self._section) if self._section else ""
        self._body.append("".join([ending, *writer.body(sheet)]).encode())
        header = self._attach(f"header{len(self._body)}", "hdr", writer.header(sheet))
        footer = self._attach(f"footer{page.size}", "ftr", page.paragraph("Footer", _PAGE_NUMBER))
        self._section = page.section(header, footer)

    def save(self, path: Path) -> None:
        blank, package = _blank(self._edition).part, Package()
        body = _xml("document", [b"<w:body>", *self._body, self._section.encode(), b"</w:body>"])
        main = Part(blank.partname, blank.content_type, body, package)
        for relationship in _BORROWED:
            main.relate_to(blank.part_related_by(relationship), relationship)
        self._attach("numbering", "numbering", self._lists.xml())
        for name, (part, relationship) in self._parts.items():
            main.load_rel(relationship, part, name)
        for name, png in self._pictures.drawn():
            picture = Part(PackURI(f"/word/media/{name}.png"), CONTENT_TYPE.PNG, png)
            main.load_rel(RELATIONSHIP_TYPE.IMAGE, picture, name)
        package.relate_to(main, RELATIONSHIP_TYPE.OFFICE_DOCUMENT)
        properties = blank.package.part_related_by(RELATIONSHIP_TYPE.CORE_PROPERTIES)
        package.relate_to(properties, RELATIONSHIP_TYPE.CORE_PROPERTIES)
        path.parent.mkdir(parents=True, exist_ok=True)
        package.save(str(path))


def write_docx(
    stem: Path, kind: str, sheets: Iterable[SheetView], common: Mapping[str, Any], language: Language
) -> None:
    """Write the "worksheet" or the "solutions" to STEM.docx. A very large class runs on into STEM-2.docx and so on."""
    compact, solved = common["layout"] == "compact", kind == "solutions"
    edition = Edition(common["title"], common["instructions"], common["paper"], compact, solved, language)
    remaining = iter(sheets)
    for number, first in enumerate(remaining, start=1):
        file = _WordFile(edition)
        for sheet in chain([first], islice(remaining, SHEETS_TO_A_FILE - 1)):
            file.add(sheet)
        file.save(stem.with_name(f"{stem.name}.docx" if number == 1 else f"{stem.name}-{number}.docx"))
