"""The markscheme for marking by hand: each question's points once, then a table of every sheet's answers."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment, SetQuestion, Variant
from chainmark.generator.render.answer_cells import AnswerCell, answer_cell, cell_of
from chainmark.generator.render.part_guide import PartGuide, part_guides
from chainmark.generator.render.particulars import what_differs
from chainmark.grader.shapes.teacher_marked import Drawing
from chainmark.grader.text.document import Paragraph

_ROOM = 84  # in digits, for the answers in one row
_PADDING = 3


class Owner(Struct, frozen=True, gc=False):
    name: str
    code: str


class AnswerRow(Struct, frozen=True, gc=False):
    owner: Owner
    cells: tuple[AnswerCell, ...]


class AnswerColumn(Struct, frozen=True):
    heading: str
    share: float
    """Of the room for answers."""


class AnswerTable(Struct, frozen=True):
    columns: tuple[AnswerColumn, ...]
    rows: list[AnswerRow]


class QuestionScheme(Struct, frozen=True):
    heading: str
    marks: int
    order: str
    """A sentence that gives the order of the states, if an answer depends on it and every sheet has the same."""
    parts: list[PartGuide]
    tables: list[AnswerTable]
    """More than one if the parts do not fit side by side."""


def _owners(assignment: Assignment) -> list[tuple[Owner, int]]:
    """Return who has each sheet, and its place, in the order of the handout."""
    sheets, language = assignment.sheets, assignment.language
    if assignment.versions is None:
        return [(Owner(each.label, sheets[each.sheet].code), each.sheet) for each in assignment.enrolled]
    in_use = set(assignment.sheets_in_use())
    return [
        (Owner(language.phrase("Version {number}", number=place + 1), sheet.code), place)
        for place, sheet in enumerate(sheets)
        if place in in_use
    ]


def _answer_columns(record: SetQuestion, variants: list[Variant]) -> dict[str, list[AnswerCell]]:
    stories = [record.stories[variant.story] for variant in variants]
    asked = [
        what_differs([(variant.parts[index], story) for variant, story in zip(variants, stories, strict=True)])
        for index in range(len(record.policies))
    ]
    rows = []
    for variant, details in zip(variants, zip(*asked, strict=True), strict=True):
        facts = record.facts(variant)
        parts = zip(variant.parts, record.policies, details, strict=True)
        rows.append([answer_cell(kind, facts, policy.tolerance, own) for kind, policy, own in parts])
    columns = zip(ascii_lowercase, zip(*rows, strict=True), strict=False)
    return {f"({letter})": list(cells) for letter, cells in columns}


def _orders(record: SetQuestion, variants: list[Variant]) -> list[str]:
    """List the states as each variant has them, unless no answer depends on their order."""
    facts = record.facts(variants[0])
    shapes = [kind.shape(facts) for kind in variants[0].parts]
    if not any(shape.ordered or isinstance(shape, Drawing) for shape in shapes):
        return []
    return [", ".join(record.stories[variant.story].states) for variant in variants]


def _side_by_side(needs: dict[str, float]) -> Iterator[list[str]]:
    """Group columns, in order, into tables that fit the page."""
    group: list[str] = []
    for heading, need in needs.items():
        if group and need + sum(needs[each] for each in group) > _ROOM:
            yield group
            group = []
        group.append(heading)
    yield group


def _room_for(cells: Iterable[AnswerCell]) -> float:
    return _PADDING + max((cell.width for cell in cells), default=0)


def _table(headings: list[str], rows: list[AnswerRow]) -> AnswerTable:
    needs = [_room_for(row.cells[place] for row in rows) for place in range(len(headings))]
    shares = (round(need / sum(needs), 3) for need in needs)
    return AnswerTable(tuple(map(AnswerColumn, headings, shares)), rows)


def _tables(columns: dict[str, list[AnswerCell]], owners: list[tuple[Owner, int]]) -> Iterator[AnswerTable]:
    """Each owner comes with the place of their cell in every column."""
    for group in _side_by_side({heading: _room_for(cells) for heading, cells in columns.items()}):
        rows = [AnswerRow(owner, tuple(columns[heading][place] for heading in group)) for owner, place in owners]
        yield _table(group, rows)


def _question(assignment: Assignment, index: int, sheets: list[tuple[Owner, int]]) -> QuestionScheme:
    record, language = assignment.questions[index], assignment.language
    dealt = [assignment.sheets[sheet].variants[index] for _, sheet in sheets]
    places = {variant: place for place, variant in enumerate(dict.fromkeys(dealt))}
    variants = [record.variants[variant] for variant in places]
    owners = [(owner, places[variant]) for (owner, _), variant in zip(sheets, dealt, strict=True)]
    if len(variants) == 1 and len(owners) > 1 and not assignment.follows:
        owners = [(Owner(language.phrase("Every sheet"), ""), 0)]
    columns, order = _answer_columns(record, variants), ""
    orders = _orders(record, variants)
    if len(set(orders)) == 1:
        order = language.phrase("The states are in the order {states}.", states=orders[0])
    elif orders:
        cells = [cell_of([Paragraph((each,))], Paragraph(())) for each in orders]
        columns = {language.phrase("Order of the states"): cells} | columns
    heading = language.phrase("Question {number}", number=index + 1)
    guides = part_guides(record, variants, assignment.tolerance)
    return QuestionScheme(heading, record.marks, order, guides, list(_tables(columns, owners)))


def markscheme(assignment: Assignment) -> list[QuestionScheme]:
    set_to: dict[int, list[tuple[Owner, int]]] = {}
    for owner, sheet in _owners(assignment):
        for index in assignment.questions_on(assignment.sheets[sheet]):
            set_to.setdefault(index, []).append((owner, sheet))
    return [_question(assignment, index, set_to[index]) for index in sorted(set_to)]


def _some_rows(table: AnswerTable, first: int, count: int) -> AnswerTable:
    if len(table.rows) == 1:  # it stands for every sheet
        return table
    # Its columns are sized afresh, so that a wide answer in a later volume does not change this one.
    return _table([column.heading for column in table.columns], table.rows[first : first + count])


def in_volumes(questions: list[QuestionScheme], size: int) -> Iterator[list[QuestionScheme]]:
    """Split a markscheme into whole ones for `size` sheets each."""
    most = max(len(question.tables[0].rows) for question in questions)
    for first in range(0, most, size):
        yield [replace(each, tables=[_some_rows(table, first, size) for table in each.tables]) for each in questions]
