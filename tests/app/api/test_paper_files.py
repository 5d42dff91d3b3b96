"""The ways in which scans arrive, their limits, and a run that is cut short."""

import json
import shutil
import subprocess
import sys
import tracemalloc
import zipfile
from itertools import islice
from pathlib import Path

import numpy as np
import pypdf
import pytest
from classroom import ADA, BAO, CHIDI, HEADER, STEADY, T, queries, standing
from paperwork import WORK, blank, photograph, scan, script, set_on_paper
from PIL import Image
from support import ROBIN, bank, pdf_pages, run, write, write_rows

import chainmark
from chainmark import ChainmarkError
from chainmark.simulated.degrading import as_copier, write_pdf
from chainmark.simulated.ink import BALLPOINT

FULL = (5, "final")


def page_of(who, changes=None):
    return script(who, changes or {"1b": "0.667; 0.333"}, pen=BALLPOINT, size=4.6, spacing=0.28).pages()[0]


def mark(*scans):
    return chainmark.mark(WORK, *scans, feedback=[])


def everything_in(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_a_folder_may_hold_scans_a_zip_of_photos_a_table_and_a_damaged_file():
    set_on_paper()
    write("pile/Thumbs.db", "")
    write("pile/torn.pdf", "%PDF-1.7\n")
    write_rows("pile/typed.csv", [HEADER, [CHIDI, T, STEADY]])
    scan(page_of(ADA), name="pile/élève.PDF")
    with zipfile.ZipFile("pile/photos.zip", "w") as archive:
        archive.write(photograph(page_of(BAO)), "Camera/IMG_1.JPG")
        archive.writestr("__MACOSX/Camera/._IMG_1.JPG", "not a photo")
    marked = mark("pile")
    assert standing(marked) == {ADA: FULL, BAO: FULL, CHIDI: FULL}
    [problem] = marked.problems
    assert "damaged" in problem.why and "torn.pdf" in problem.submissions[0][1]


@pytest.mark.parametrize("given", [["pile"], ["pile.zip"], ["pile/Scan 10.png", "pile/Scan 11.png", "pile/scan 9.png"]])
def test_files_of_scans_are_taken_in_the_order_of_their_numbers(given):
    set_on_paper(students=[ADA])
    Path("pile").mkdir()
    with zipfile.ZipFile("pile.zip", "w") as archive:
        for shade, name in enumerate(["pile/Scan 11.png", "pile/scan 9.png", "pile/Scan 10.png"]):
            Image.new("L", (10, 300), shade).save(name)
            archive.write(name)
    assert [problem.who for problem in mark(*given).problems] == ["scan 9.png", "Scan 10.png", "Scan 11.png"]


def test_from_a_scan_to_returned_scripts_on_the_command_line():
    set_on_paper()
    said = run("mark", "work", scan(page_of(ADA), page_of(BAO, {"1b": "0.25; 0.75"}))).stdout
    assert "marked 2 scripts" in said and "Waiting for your review: 1 answer" in said
    assert f"Missing, so given no mark: {CHIDI}" in said
    assert f"{BAO}, 1b" in run("review", "work").stdout
    assert run("review", "work", "--read", BAO, "1b", "0.667; 0.333").exit_code == 0
    marks = json.loads(run("mark", "work", "--json").stdout)["marks"]
    assert [(each["label"], each["earned"]) for each in marks] == [(ADA, 2), (ADA, 3), (BAO, 2), (BAO, 3)]
    returned = [page for page in pdf_pages("work/results/returned.pdf") if page]
    assert [ADA in page for page in returned] == [True, False]
    assert all("5 out of 5" in page for page in returned)


def too_many_pages():
    writer = pypdf.PdfWriter()
    for _ in range(2001):
        writer.add_blank_page(595, 842)
    writer.write("pile.pdf")
    return "pile.pdf"


def too_many_pixels():
    Image.new("1", (8000, 10_001)).save("poster.png")
    return "poster.png"


@pytest.mark.parametrize(
    ("made", "limit"), [(too_many_pages, "pile.pdf: .* 2,000 pages"), (too_many_pixels, "poster.png: .* 80 million")]
)
def test_a_scan_past_a_limit_is_refused_before_any_page_is_read(made, limit):
    set_on_paper(students=[ADA])
    before, steps = everything_in(WORK), []
    with pytest.raises(ChainmarkError, match=limit):
        chainmark.mark(WORK, made(), track=lambda items, total, title: steps.append(title) or items)
    assert steps == []
    assert {file: data for file, data in everything_in(WORK).items() if data} == {
        file: data for file, data in before.items() if data
    }


def test_hundreds_of_pages_are_never_in_memory_together():
    set_on_paper(students=[ADA])
    strips = [Image.new("L", (100, 3000), 255 - shade) for shade in range(200)]
    strips[0].save("pile.tiff", save_all=True, append_images=strips[1:], compression="packbits")
    strips[0].save("first.tiff")
    mark("first.tiff")
    tracemalloc.start()
    marked = mark("pile.tiff")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(marked.pages) == 200
    assert peak < 200 * 100 * 3000 / 2


def python(program):
    return [sys.executable, "-c", program]


STALLING = """
import sys, chainmark

def stalling(items, total, title):
    for count, item in enumerate(items):
        if count == 12:
            print("stalled", flush=True)
            sys.stdin.read()
        yield item

chainmark.mark("work", "pile.pdf", track=stalling)
"""


def test_a_kill_part_way_loses_nothing_and_the_same_file_goes_on():
    set_on_paper()
    mark(scan(page_of(CHIDI, {"1b": ""})))
    chainmark.decide(WORK, CHIDI, "1b", 1, feedback=[])
    ada, bao = (as_copier(page_of(who), np.random.default_rng(1)) for who in (ADA, BAO))
    backs = [np.full((280, 200), 254 - shade, np.uint8) for shade in range(12)]
    write_pdf([ada, *backs[:10], bao, *backs[10:]], "pile.pdf")
    with subprocess.Popen(python(STALLING), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline().strip() == b"stalled"
        process.kill()

    marked = chainmark.review(WORK)
    assert standing(marked) == {ADA: FULL, CHIDI: (3, "final")}
    assert marked.notes == ["Only 10 of the 14 pages of pile.pdf were read. Give it again."]
    totals = {}
    marked = chainmark.mark(
        WORK, "pile.pdf", feedback=[], track=lambda items, total, title: totals.update({title: total}) or items
    )
    assert totals["Reading pages"] == 4
    assert standing(marked) == {ADA: FULL, BAO: FULL, CHIDI: (3, "final")}
    assert ([page.position for page in marked.pages[1:]], queries(marked), marked.notes) == ([*range(1, 15)], [], [])


@pytest.mark.parametrize("first_is_used", [True, False])
def test_a_script_with_no_printed_name_stays_whole_when_reading_stops_in_the_middle_of_it(first_is_used):
    assignment = set_on_paper(bank(*[ROBIN + ", parts: [matrix, steady_state]"] * 2), None, versions=1)
    code = assignment.sheets[0].code
    first, second = script(code).pages()
    if not first_is_used:
        first = blank(code).pages()[0]
    backs = [np.full((280, 200), 254 - shade, np.uint8) for shade in range(9)]
    write_pdf([*backs[1:], first, backs[0], second], "pile.pdf")

    def interrupted(items, total, title):
        yield from islice(items, 10)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        chainmark.mark(WORK, "pile.pdf", track=interrupted)
    assert len(chainmark.review(WORK).pages) == 10
    pages = mark("pile.pdf").pages
    assert [(page.script, page.number) for page in pages if page.role != "aside"] == [(1, 1), (1, 2)]


WITHOUT_THE_EXTRA = """
import sys
sys.modules.update(dict.fromkeys(["cv2", "onnxruntime", "PIL", "pillow_heif", "rapidocr"]))
from chainmark.cli import commands
commands(sys.argv[1:])
"""


def test_without_the_extra_a_scan_says_how_to_get_it_and_marked_paper_still_opens():
    set_on_paper(students=[ADA])
    chainmark.mark(WORK, scan(page_of(ADA)))
    shutil.copy("scan.pdf", "more.pdf")

    def command(*words):
        return subprocess.run([*python(WITHOUT_THE_EXTRA), *words], capture_output=True, encoding="utf-8", check=False)

    refused = command("mark", "work", "more.pdf")
    assert refused.returncode and 'pip install ".[paper]"' in refused.stderr and "Traceback" not in refused.stderr
    decided = command("review", "work", "--set", ADA, "1b", "1")
    assert (decided.returncode, decided.stderr) == (0, "")
    assert standing(chainmark.review(WORK)) == {ADA: (3, "final")}


def test_a_scan_for_sheets_without_codes_says_why_it_cannot_be_read():
    set_on_paper(formats=["html"])
    Image.new("L", (210, 297), 255).save("photo.png")
    with pytest.raises(ChainmarkError, match="no sheets with corner codes were printed"):
        mark(Path("photo.png"))
