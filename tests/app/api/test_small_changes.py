"""A small change makes again only what it changes, and gives the files that printing everything would."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace
from pypdf import PdfReader
from support import CLASS, ROOT, bank, new, pdf_pages, read, write

import chainmark
from chainmark.api import handouts
from chainmark.generator.progress import untracked
from chainmark.generator.render import printing, typesetting, views
from chainmark.generator.render.printing import Printer
from chainmark.grader.text.document import Paragraph
from chainmark.results.publishing import updating_with_results
from chainmark.store import folder as folders

WORK = Path("work")
ALL = ["pdf", "html", "latex"]
QUESTION = "states: [A, B], parts: [{ask: state, steps: 2..4}]"
DARA = "Dara Late"


class Work:
    """Watches what is laid out and typeset."""

    def __init__(self, monkeypatch):
        self.views, self.sources = [], []
        view, compiler = views.question_view, typesetting._compiler
        monkeypatch.setattr(views, "question_view", lambda *a, **k: self.views.append(a[2]) or view(*a, **k))
        monkeypatch.setattr(typesetting, "_compiler", lambda *a: self.sources.append(a[0]) or compiler(*a))

    def typeset(self, *names, markscheme=False):
        sources = [source for source in self.sources if ("Markscheme" in source) == markscheme]
        return [name for name in (*CLASS, *names) if any(name in source for source in sources)]


def change(how):
    with folders.locked(WORK) as assignment, updating_with_results(WORK, assignment, untracked) as update:
        how(assignment)
        handouts.print_all(update.draft, WORK, assignment, untracked)
        handouts.withdraw_unprinted(update)


def student(place, **changes):
    def how(assignment):
        assignment.students[place] = replace(assignment.students[place], **changes)

    return how


def seen(path):
    if path.suffix != ".pdf":
        return path.read_bytes()
    reader = PdfReader(path)
    marks = [(each.title, reader.get_destination_page_number(each)) for each in reader.outline]
    return pdf_pages(path), [list(page.mediabox) for page in reader.pages], marks


def printed(folder):
    paths = [*folder.glob("handout/**/*.*"), *folder.glob("teacher/**/*.*"), folder / "layout.json"]
    wanted = (path for path in paths if path.exists() and path.suffix != ".xlsx" and "edited" not in path.name)
    return {path.relative_to(folder).as_posix(): seen(path) for path in wanted}


def check_against_a_full_reprint():
    shutil.rmtree("afresh", ignore_errors=True)
    shutil.copytree(WORK, "afresh", ignore=shutil.ignore_patterns("handout", "teacher", ".contents.json"))
    chainmark.render("afresh")
    assert printed(WORK) == printed(Path("afresh"))


def test_adding_one_student_lays_out_and_typesets_nobody_else(monkeypatch):
    monkeypatch.setattr(printing, "SHEETS_TO_A_PDF", 4)
    new(bank(QUESTION), ["Eli Early", "Fay First", *CLASS], formats=ALL)
    work = Work(monkeypatch)
    assignment = chainmark.add(WORK, [DARA]).assignment
    assert work.views == [assignment.questions[0].variants[5]] * 2
    assert work.typeset(DARA) == [DARA]
    assert work.typeset(DARA, markscheme=True) == [CLASS[2], DARA]
    check_against_a_full_reprint()


@pytest.mark.parametrize("place", [0, 1, 2])
def test_renaming_and_removing_touch_one_sheet(monkeypatch, place):
    new(bank(QUESTION), formats=ALL)
    with monkeypatch.context() as patch:
        work = Work(patch)
        change(student(place, label="Zoë Ng"))
    assert work.typeset("Zoë Ng") == ["Zoë Ng"] and len(work.views) == 2
    check_against_a_full_reprint()
    work = Work(monkeypatch)
    change(student(place, removed=True))
    assert work.typeset("Zoë Ng") == [] and not work.views
    check_against_a_full_reprint()


def _with_hint(assignment):
    variants = assignment.questions[0].variants
    variants[1] = replace(variants[1], hints=(Paragraph(("Count the steps.",)),))


@pytest.mark.parametrize(
    "how",
    [
        lambda assignment: setattr(assignment, "title", "Another title"),
        lambda assignment: setattr(assignment, "instructions", "Work alone."),
        lambda assignment: setattr(assignment, "paper", "letter"),
        lambda assignment: setattr(assignment, "layout", "compact"),
        lambda assignment: setattr(assignment.questions[1], "dropped", True),
        student(1, large_print=True),
        _with_hint,
    ],
)
def test_whatever_shows_on_a_sheet_renews_it_and_its_feedback(monkeypatch, how):
    new(bank(QUESTION, QUESTION), CLASS[:2], formats=ALL)
    chainmark.mark(WORK, WORK / "teacher/key.csv", feedback=["html"])
    before = json.loads(read(WORK / "results/.last-marks.json"))["feedback"]
    work = Work(monkeypatch)
    change(how)
    assert CLASS[1] in work.typeset()
    name = "feedback/02-Bao-Sample.html"
    assert json.loads(read(WORK / "results/.last-marks.json"))["feedback"][name] != before[name]
    shutil.rmtree(WORK / "results")
    (WORK / "marking.json").unlink()
    check_against_a_full_reprint()


def test_a_new_release_prints_everything_again(monkeypatch):
    new(bank(QUESTION), formats=["pdf"])
    work = Work(monkeypatch)
    chainmark.render(WORK)
    assert not work.sources
    monkeypatch.setattr(handouts, "VERSION", "99")
    chainmark.render(WORK)
    assert work.typeset() == work.typeset(markscheme=True) == CLASS


def test_a_resit_numbers_the_one_version_that_a_class_shared():
    new(bank(QUESTION), versions=1)
    chainmark.add(WORK, CLASS[:1], resit=True)
    assert read(WORK / "handout/worksheet.html").count("Version 1") == 3


@pytest.mark.parametrize("format_", ["html", "latex"])
def test_spliced_text_is_what_the_template_gives_for_the_whole_class(format_):
    """This fails if a template's loop over the sheets looks ahead, or treats the first or last differently."""
    new(bank(QUESTION), formats=[format_])
    change(student(0, removed=True))
    assignment = chainmark.add(WORK, [DARA]).assignment
    with Printer(assignment, None, untracked) as printer:
        sheets = map(printer.views.sheet, printer.views.worksheets(assignment.enrolled))
        printer.document(Path("whole"), "worksheet", format_, sheets, 3)
    ending = printing.TEXT_ENDINGS[format_]
    assert read(f"whole{ending}") == read(f"work/handout/worksheet{ending}")


def test_nothing_is_taken_from_a_file_that_was_edited_or_deleted():
    new(bank(QUESTION), formats=ALL)
    write(WORK / "handout/worksheet.html", read(WORK / "handout/worksheet.html").replace("Ada", "Eve"))
    shutil.copyfile(WORK / "teacher/solutions.pdf", WORK / "handout/worksheet.pdf")
    (WORK / "teacher/solutions.tex").unlink()
    (WORK / "teacher/markscheme.pdf").unlink()
    shutil.rmtree(WORK / ".printed")
    chainmark.add(WORK, [DARA])
    assert "Eve" in read(WORK / "handout/worksheet (edited).html")
    assert sum(len(json.loads(read(path))["copies"]) for path in WORK.glob(".printed/*.json")) == 4
    check_against_a_full_reprint()


@pytest.mark.parametrize("damage", ["outdated", "cut short", "missing"])
def test_a_crash_that_spoils_the_record_of_contents_costs_only_time(damage):
    new(bank(QUESTION), formats=ALL)
    record = WORK / ".contents.json"
    outdated = read(record)
    change(student(0, removed=True))
    write(record, outdated if damage == "outdated" else outdated[:100])
    if damage == "missing":
        record.unlink()
    assert not any("changed" in note for note in chainmark.add(WORK, [DARA]).notes)
    check_against_a_full_reprint()


def test_a_format_with_the_teachers_own_template_is_written_whole(monkeypatch):
    write("ours/worksheet.html.j2", "{% for s in sheets %}{{ loop.index }}/{{ loop.length }} {% endfor %}")
    write("ours/paper.typ.j2", read(ROOT / "templates/typst/paper.typ.j2"))
    new(bank(QUESTION), formats=ALL, templates="ours")
    with monkeypatch.context() as patch:
        work = Work(patch)
        chainmark.add(WORK, [DARA])
    assert read(WORK / "handout/worksheet.html") == "1/4 2/4 3/4 4/4 " and work.typeset(DARA) == [DARA]
    write("work/templates/typst/paper.typ.j2", read("ours/paper.typ.j2") + "\nThe end")
    chainmark.add(WORK, ["Eli Later"])
    assert "".join(pdf_pages(WORK / "handout/worksheet.pdf")).count("The end") == 1
    check_against_a_full_reprint()
    shutil.rmtree(WORK / "templates")
    chainmark.render(WORK)
    assert "The end" not in "".join(pdf_pages(WORK / "handout/worksheet.pdf"))


def added():
    return sorted(path.relative_to(WORK).as_posix() for path in WORK.glob("*/added/*"))


def test_each_addition_keeps_its_own_sheets_and_solutions_up_to_date():
    new(bank(QUESTION))
    assert "as 04-Dara-Late." in chainmark.add(WORK, [DARA]).notes[0]
    chainmark.add(WORK, ["Eli Later", "Fay Last"])
    assert added() == [
        "handout/added/04-Dara-Late.html",
        "handout/added/05-Eli-Later-and-1-more.html",
        "teacher/added/04-Dara-Late-solutions.html",
        "teacher/added/05-Eli-Later-and-1-more-solutions.html",
    ]
    for name, text in ((name, read(WORK / name)) for name in added()):
        held = [each for each in (*CLASS, DARA, "Eli Later", "Fay Last") if each in text]
        assert held == ([DARA] if "Dara" in name else ["Eli Later", "Fay Last"])
        assert ("Worked solutions" in text) == name.startswith("teacher")
    chainmark.render(WORK, bank(QUESTION, top="instructions: Work alone."))
    assert "Work alone." in read(WORK / "handout/added/04-Dara-Late.html")
    change(student(3, removed=True))
    change(student(4, removed=True))
    assert added() == ["handout/added/06-Fay-Last.html", "teacher/added/06-Fay-Last-solutions.html"]


def test_a_volume_that_is_no_longer_needed_is_taken_away(monkeypatch):
    monkeypatch.setattr(printing, "SHEETS_TO_A_PDF", 2)
    new(bank(QUESTION), formats=["pdf"])
    assert len(list(WORK.glob("*/*-2.pdf"))) == 3
    change(student(0, removed=True))
    assert not list(WORK.glob("*/*-2.pdf"))
    check_against_a_full_reprint()


def test_a_bound_file_keeps_its_title_and_holds_nothing_of_a_removed_student():
    new(bank(QUESTION, top="title: Chains"), formats=["pdf"])
    change(student(1, removed=True))
    reader = PdfReader(WORK / "handout/worksheet.pdf")
    assert list(reader.xmp_metadata.dc_title.values()) == ["Chains"]
    objects = [reader.get_object(number) for number in reader.xref[0]]
    assert sum(isinstance(each, dict) and each.get("/Type") == "/Page" for each in objects) == len(reader.pages) == 3


def test_printing_in_shares_gives_the_same_files_and_stock(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(handouts, "worth_sharing", lambda sheets: True)
        new(bank(QUESTION), formats=ALL)
        chainmark.add(WORK, [DARA])
    check_against_a_full_reprint()
    work = Work(monkeypatch)
    chainmark.render(WORK)
    assert not work.views and not work.sources
