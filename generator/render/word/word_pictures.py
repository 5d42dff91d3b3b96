"""Diagrams as pictures in a Word file, each with its description for those who cannot see it."""

from collections.abc import Iterator

from docx.shared import Pt

from chainmark.generator.render import engine, geometry, typesetting
from chainmark.generator.render.word.house_style import PageStyle
from chainmark.generator.render.word.runs import escaped
from chainmark.grader.text.document import Diagram
from chainmark.grader.text.language import Language

_PPI = 240
_AT_ONCE = 50
_MARGINS = 4  # points, as in typst/diagrams.typ.j2
_LABEL_SIZE = 10
_TALLEST = 520
_PICTURE = "http://schemas.openxmlformats.org/drawingml/2006/picture"


def _size(diagram: Diagram, page: PageStyle) -> str:
    drawn = geometry.lay_out(diagram)
    width, height = drawn.width * drawn.scale + _MARGINS, drawn.height * drawn.scale + _MARGINS
    wanted = page.size / _LABEL_SIZE / drawn.scale if page.large else 1
    scale = min(wanted, page.width / width, _TALLEST / height)
    return f'cx="{Pt(width * scale)}" cy="{Pt(height * scale)}"'


class WordPictures:
    """The pictures of one file. A diagram that several sheets share is drawn and stored once."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._names: dict[Diagram, str] = {}
        self._placed = 0

    def place(self, diagram: Diagram, page: PageStyle) -> str:
        """Return a run that shows a diagram."""
        name = self._names.setdefault(diagram, f"diagram{len(self._names) + 1}")
        self._placed += 1
        size, described = _size(diagram, page), escaped(geometry.describe(diagram, self._language))
        return (
            f'<w:r><w:drawing><wp:inline distT="0" distB="0" distL="0" distR="0"><wp:extent {size}/>'
            f'<wp:docPr id="{self._placed}" name="{name}" descr="{described}"/>'
            '<wp:cNvGraphicFramePr><a:graphicFrameLocks noChangeAspect="1"/></wp:cNvGraphicFramePr>'
            f'<a:graphic><a:graphicData uri="{_PICTURE}"><pic:pic>'
            f'<pic:nvPicPr><pic:cNvPr id="0" name="{name}.png"/><pic:cNvPicPr/></pic:nvPicPr>'
            f'<pic:blipFill><a:blip r:embed="{name}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill>'
            f'<pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"/></pic:spPr>'
            "</pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
        )

    def drawn(self) -> Iterator[tuple[str, bytes]]:
        """Yield the name and the PNG of each diagram that was placed."""
        diagrams = list(self._names)
        for start in range(0, len(diagrams), _AT_ONCE):
            batch = diagrams[start : start + _AT_ONCE]
            source = engine.render("typst", "typst/diagrams.typ.j2", language=self._language, diagrams=batch)
            for diagram, png in zip(batch, typesetting.to_pngs(source, _PPI), strict=True):
                yield self._names[diagram], png
