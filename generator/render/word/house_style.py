"""The page, and the named styles through which a teacher can change the look of every sheet. Lengths are in points."""

from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Pt, RGBColor
from docx.styles.style import ParagraphStyle
from msgspec import Struct

_PAPERS = {"a4": (595.3, 841.9), "letter": (612.0, 792.0)}
_SIDE, _TOP, _BOTTOM, _EDGE = 51, 62, 51, 28
_USUAL, _LARGE = 11, 18
_FONT = "Cambria"
_KEPT = ("Normal", "Default Paragraph Font", "Normal Table", "No List", "Table Grid", "Strong")
_BUILT_IN = ("Title", "Header", "Footer", "List Bullet")
_CENTRE, _RIGHT = WD_ALIGN_PARAGRAPH.CENTER, WD_ALIGN_PARAGRAPH.RIGHT
EQUATION_SIZES = {"Equation": 1.0, "Wide Equation": 0.8, "Widest Equation": 0.6}


def twips(points: float) -> int:
    return round(20 * points)


class PageStyle(Struct, frozen=True):
    """A paper and a size of print. Large print has a twin of each style, so that one file can hold both."""

    paper: str
    large: bool

    @property
    def size(self) -> int:
        return _LARGE if self.large else _USUAL

    @property
    def width(self) -> float:
        return _PAPERS[self.paper][0] - 2 * _SIDE

    @property
    def step(self) -> float:
        """The indent of each level of a list."""
        return 2.0 * self.size

    @property
    def line(self) -> float:
        """The height of a line to write on."""
        return 30 if self.large else 21

    def name(self, style: str) -> str:
        return f"{style} Large" if self.large else style

    def identifier(self, style: str) -> str:
        return self.name(style).replace(" ", "")

    def paragraph(self, style: str, content: str, properties: str = "") -> str:
        return f'<w:p><w:pPr><w:pStyle w:val="{self.identifier(style)}"/>{properties}</w:pPr>{content}</w:p>'

    def section(self, header: str, footer: str) -> str:
        """End a sheet. It starts on the front of a leaf, so that a class can be printed on both sides."""
        width, height = map(twips, _PAPERS[self.paper])
        return (
            f'<w:sectPr><w:headerReference w:type="default" r:id="{header}"/>'
            f'<w:footerReference w:type="default" r:id="{footer}"/><w:type w:val="oddPage"/>'
            f'<w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{twips(_TOP)}" w:right="{twips(_SIDE)}"'
            f' w:bottom="{twips(_BOTTOM)}" w:left="{twips(_SIDE)}" w:header="{twips(_EDGE)}"'
            f' w:footer="{twips(_EDGE)}" w:gutter="0"/><w:pgNumType w:start="1"/></w:sectPr>'
        )


class _ParagraphLook(Struct, frozen=True):
    size: float = 1
    """As a multiple of the text's size."""
    level: float = 0
    hanging: bool = False
    before: float = 0
    after: float = 4
    align: WD_ALIGN_PARAGRAPH | None = None


_LOOKS = {
    "Title": _ParagraphLook(size=1.5, after=6),
    "Header": _ParagraphLook(size=0.9, after=10),
    "Footer": _ParagraphLook(size=0.9, after=0, align=_CENTRE),
    "Instructions": _ParagraphLook(size=0.9),
    "Question": _ParagraphLook(level=1, hanging=True, before=14),
    "Question Text": _ParagraphLook(level=1),
    "Part": _ParagraphLook(level=2, hanging=True, before=8),
    "Part Text": _ParagraphLook(level=2),
    "List Bullet": _ParagraphLook(after=2),
    "Option": _ParagraphLook(after=3),
    "Table Text": _ParagraphLook(before=2, after=2, align=_CENTRE),
    "Row Heading": _ParagraphLook(before=2, after=2),
    "Diagram": _ParagraphLook(before=2, align=_CENTRE),
    "Tick Boxes": _ParagraphLook(level=2, before=4),
    "Answer Line": _ParagraphLook(level=2, after=0),
    "Working": _ParagraphLook(level=2),
    "Answer": _ParagraphLook(level=2, before=2),
    "Marking Point": _ParagraphLook(size=0.85, level=2, align=_RIGHT),
    "Gap": _ParagraphLook(after=0),
    **{name: _ParagraphLook(size, level=1, before=2, align=_CENTRE) for name, size in EQUATION_SIZES.items()},
}


def _set_size(style: ParagraphStyle, points: int) -> None:
    """Scripts such as Arabic have a size of their own."""
    style.font.size = Pt(points)
    style.element.rPr.append(parse_xml(f'<w:szCs {nsdecls("w")} w:val="{2 * points}"/>'))


def _add_style(document: Document, page: PageStyle, name: str, look: _ParagraphLook) -> ParagraphStyle:
    called = page.name(name)
    style: ParagraphStyle = document.styles.add_style(called, WD_STYLE_TYPE.PARAGRAPH, builtin=called in _BUILT_IN)
    style.style_id = page.identifier(name)
    style.base_style = document.styles[name if page.large else "Normal"]
    style.quick_style = not page.large
    size = look.size
    if page.large and name not in EQUATION_SIZES:
        size = max(1, size)  # large print has no small print
    if page.large or size != 1:
        _set_size(style, round(size * page.size))
    shape = style.paragraph_format
    shape.space_before, shape.space_after, shape.alignment = Pt(look.before), Pt(look.after), look.align
    shape.left_indent = Pt(look.level * page.step)
    if look.hanging:
        shape.first_line_indent = Pt(-page.step)
    return style


def _add_styles(document: Document, page: PageStyle) -> None:
    styles = {name: _add_style(document, page, name, look) for name, look in _LOOKS.items()}
    rule = f'<w:pBdr {nsdecls("w")}><w:bottom w:val="single" w:sz="4" w:space="3" w:color="auto"/></w:pBdr>'
    styles["Header"].element.pPr.insert(0, parse_xml(rule))
    for name in ("Header", "Part", "Part Text"):
        styles[name].paragraph_format.tab_stops.add_tab_stop(Pt(page.width), WD_TAB_ALIGNMENT.RIGHT)
    line = styles["Answer Line"].paragraph_format
    line.tab_stops.add_tab_stop(Pt(page.width), WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
    line.line_spacing = Pt(page.line)
    styles["Gap"].paragraph_format.line_spacing = Pt(4)
    styles["Title"].font.bold = True
    styles["Marking Point"].font.color.rgb = RGBColor(0x17, 0x40, 0x6B)


def define_styles(document: Document, paper: str, locale: str) -> None:
    """Replace the styles that python-docx starts with."""
    for style in list(document.styles):
        if style.name not in _KEPT:
            style.delete()
    document.styles.element.find(f".//{qn('w:lang')}").set(qn("w:val"), locale)
    normal = document.styles["Normal"]
    normal.font.name = _FONT
    _set_size(normal, _USUAL)
    normal.paragraph_format.line_spacing = 1.0
    normal.paragraph_format.widow_control = True
    for large in (False, True):
        _add_styles(document, PageStyle(paper, large))
