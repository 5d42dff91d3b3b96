"""Reading boxes, with the real model and the simulated pen."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from chainmark.grader.errors import ChainmarkError
from chainmark.intake.scans.handwriting import read_numbers, read_ticks
from chainmark.intake.scans.recogniser import MODEL, checked_model
from chainmark.simulated.glyphs import CROSS, TICK
from chainmark.simulated.ink import BALLPOINT, FAINT_PENCIL, PENCIL, draw
from chainmark.simulated.pen import bounds, line, made_up_hand, moved, stacked
from chainmark.store.paper import BoxReading


class Box:
    """A box to write in. Lengths are in mm from its top left corner, which is 1.5 mm inside the crop."""

    def __init__(self, seed=0, width=26, height=14):
        self.rng = np.random.default_rng(seed)
        self.hand = made_up_hand(self.rng)
        self.page = np.full((8 * height + 24, 8 * width + 24), 255, np.uint8)

    def write(self, text, x=4, y=4.5, size=4.2, pen=BALLPOINT, set_out=line):
        strokes = [stroke * size for stroke in set_out(text, self.hand, self.rng)]
        draw(self.page, moved(strokes, x + 1.5, y + 1.5), pen, self.rng)
        self.right = x + bounds(strokes)[2]
        return self

    def stroke(self, *points, pen=BALLPOINT):
        draw(self.page, [np.array(points, float) + 1.5], pen, self.rng)
        return self

    def shade(self, step):
        return self.stroke(*((x, 0.2 + 4.6 * (n % 2)) for n, x in enumerate(np.arange(0.2, 4.9, step))))

    def scanned(self):
        noisy = cv2.GaussianBlur(self.page, (0, 0), 0.7) + self.rng.normal(0, 3, self.page.shape)
        jpeg = cv2.imencode(".jpg", noisy.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 65])[1]
        return cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)

    def read(self):
        return read_numbers([self.scanned()])[0]


def ticked(mark, seed=0, pen=BALLPOINT):
    return Box(seed, 5, 5).write(mark, 0.7, 0.6, 3.8, pen)


def ticks(*boxes):
    return read_ticks([box.scanned() for box in boxes])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("text", ["0", "1", "0.375", "0,25", ".68", "1400", "-0.5", "45%", "2.5%", "3/8", "-5/12"])
def test_a_number_on_a_line(text, seed):
    assert Box(seed).write(text).read() == BoxReading(text)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("text", ["1/2", "7/30", "125/648", "-3/4"])
def test_a_stacked_fraction(text, seed):
    assert Box(seed).write(text, x=7, y=5, size=3.8, set_out=stacked).read() == BoxReading(text)


def test_a_fraction_that_touches_its_bar():
    box = Box().write("3", 8, 1.5).stroke((6.5, 6.9), (12.5, 6.9)).write("8", 8, 7)
    assert box.read() == BoxReading("3/8")


def test_a_mixed_number_is_not_taken_for_its_fraction():
    box = Box().write("1/2", x=10, y=5, size=3.8, set_out=stacked).write("3", x=5)
    assert box.read().doubt


@pytest.mark.parametrize(("size", "corner"), [(24, (18, 18)), (36, (90, 80)), (48, (50, 40)), (64, (20, 30))])
@pytest.mark.parametrize("text", ["0.1479", "1", "2356", "-0.8", "11/70", "45%"])
def test_printed_digits_of_any_size_anywhere_in_the_box(text, size, corner):
    picture = Image.new("L", (232, 136), 255)
    ImageDraw.Draw(picture).text(corner, text, fill=20, font=ImageFont.load_default(size))
    assert read_numbers([np.array(picture)]) == [BoxReading(text)]


def test_nearly_every_box_is_read_and_hardly_any_is_misread_without_a_doubt():
    texts = [f"0.{number}" for number in np.random.default_rng(0).integers(100, 1000, 100)]
    readings = [Box(seed).write(text).read() for seed, text in enumerate(texts)]
    sure = [reading.text == text for reading, text in zip(readings, texts, strict=True) if not reading.doubt]
    assert sure.count(True) >= 96
    assert sure.count(False) <= 1


@pytest.mark.parametrize("text", ["0.33", "0.333", "0.3333", "11", "111", "05", "25"])
def test_no_digit_or_point_is_added_or_dropped(text):
    assert Box().write(text).read().text == text


def test_a_four_whose_strokes_do_not_meet():
    box = Box().write("2", x=4).stroke((9, 4.5), (8, 7.2), (10, 7.2)).stroke((10.8, 4.9), (10.6, 9))
    assert box.read() == BoxReading("24")


def test_a_four_whose_second_stroke_is_short():
    box = Box().write("2", x=4).stroke((9.6, 4.5), (8.4, 7.6), (10.1, 7.7)).stroke((10.8, 6.6), (10.6, 9.2))
    assert box.read() == BoxReading("24")


def test_a_one_with_a_long_upstroke_is_not_a_seven():
    box = Box().stroke((3.4, 6.4), (5, 5.7), (6, 4.5), (5.6, 8.7)).write("3", x=7)
    assert box.read() == BoxReading("13")


def test_the_long_bar_of_a_seven_is_not_a_crossing_out_unless_it_stands_alone():
    def seven():
        return Box().stroke((13, 4.6), (16.4, 4.5), (14.8, 8.7)).stroke((12.6, 6.8), (18.8, 6.5))

    assert seven().write("0.2", x=4).read() == BoxReading("0.27")
    assert seven().read().doubt == "crossed_out"


@pytest.mark.parametrize("digit", "023569")
def test_a_short_stroke_through_a_lone_digit_is_a_doubt(digit):
    box = Box().write(digit)
    assert box.stroke((3, 6.9), (box.right + 1, 6.4)).read().doubt


def test_a_short_minus_and_a_small_point_are_kept():
    assert Box().write("4", x=8).stroke((6, 6.7), (7.1, 6.7)).read() == BoxReading("-4")
    box = Box().write("2")
    box.stroke((box.right + 0.9, 8.6)).write("5", x=box.right + 1.8)
    assert box.read() == BoxReading("2.5")


@pytest.mark.parametrize("text", ["x", "0.5x", "0.5^2", "2+3", "0.2.5", "1-p"])
def test_what_is_not_one_number_is_a_doubt(text):
    assert Box().write(text).read().doubt


@pytest.mark.parametrize("length", [0.1, 2.2])
def test_a_recurring_decimal_is_not_taken_for_its_first_digits(length):
    box = Box().write("0.3")
    middle = box.right - 1.1
    assert box.stroke((middle - length / 2, 3.4), (middle + length / 2, 3.4)).read().doubt


def test_dust_and_traces_of_the_outline_are_not_writing():
    def dirty():
        return Box().stroke((23, 2)).stroke((2, 0), (20, 0.1), pen=PENCIL).stroke((26, 3), (26, 12), pen=FAINT_PENCIL)

    assert Box().read() == BoxReading()
    assert dirty().read() == BoxReading()
    assert dirty().write("0.25").read() == BoxReading("0.25")


def test_faint_pencil_is_a_doubt_and_firm_pencil_is_not():
    assert Box().write("0.25", pen=PENCIL).read() == BoxReading("0.25")
    assert Box().write("0.25", pen=FAINT_PENCIL).read() == BoxReading("0.25", "faint_writing")
    assert Box().write("1", pen=FAINT_PENCIL).read().doubt == "faint_writing"


def test_a_blotted_box_is_not_an_empty_one():
    assert read_numbers([np.full((136, 232), 235, np.uint8)]) == [BoxReading()]
    assert read_numbers([np.full((136, 232), 90, np.uint8)])[0].doubt


def test_faint_writing_beside_firm_writing_is_a_doubt():
    assert Box().write("0.2").write("5", x=15, pen=FAINT_PENCIL).read().doubt == "faint_writing"


def test_writing_that_a_scan_broke_into_specks_is_not_an_empty_box():
    box = Box()
    for x in range(5, 17, 2):
        box.stroke((x, 5 + x % 3))
    assert box.read() == BoxReading("?", "faint_writing")


@pytest.mark.parametrize("text", ["3", "0.25", "1400"])
@pytest.mark.parametrize("lines", [[(6.8, 6.4)], [(6, 5.8), (7.4, 7.2)], [(8.7, 4.5), (4.5, 8.7)]])
def test_crossing_out(text, lines):
    box = Box().write(text)
    for start, end in lines:
        box.stroke((2, start), (box.right + 2, end))
    assert box.read().doubt == "crossed_out"


def test_overwriting():
    assert Box().write("0.38").write("0.64", x=4.3).read().doubt == "crossed_out"


def test_two_numbers_in_a_box():
    assert Box().write("12", x=2).write("5", x=16).read().doubt == "crossed_out"
    assert Box().write("12", y=1.5).write("5", y=8).read().doubt == "crossed_out"


def test_ink_may_touch_the_outline_but_not_run_well_across_it():
    assert Box().write("0.79", y=9.9).read() == BoxReading("0.79")
    assert Box().write("0.79", y=11.2).read().doubt == "outside_the_box"
    assert Box().write("-0.5", x=-1.4).read().doubt == "outside_the_box"


@pytest.mark.parametrize("seed", range(40))
def test_any_scrawl_gets_a_reading(seed):
    box = Box(seed)
    for _ in range(1 + seed % 7):
        start = box.rng.uniform((1, 1), (25, 13))
        box.stroke(*(start + box.rng.normal(0, box.rng.choice([0.3, 1, 4]), (box.rng.integers(2, 6), 2))))
    box.stroke((10, 5), (10, 8))
    assert box.read().text


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mark", [TICK, CROSS])
def test_ticks_and_crosses(mark, seed):
    boxes = ticked(mark, seed), Box(seed, 5, 5), ticked(mark, seed + 10)
    assert ticks(*boxes) == [BoxReading("x"), BoxReading(), BoxReading("x")]


def test_a_filled_box_is_chosen_and_a_scribbled_one_is_a_doubt():
    assert ticks(Box(0, 5, 5).shade(0.12)) == [BoxReading("x")]
    assert ticks(ticked(TICK).shade(0.7)) == [BoxReading("", "crossed_out")]


def test_a_cancelled_tick_is_a_doubt():
    cancelled = ticked(TICK).stroke((0, 2.7), (5, 2.3))
    assert ticks(cancelled, ticked(TICK)) == [BoxReading("", "crossed_out"), BoxReading("x")]


def test_marks_of_differing_sorts_are_doubts():
    suggested = [BoxReading("x", "crossed_out"), BoxReading("", "crossed_out")]
    assert ticks(ticked(TICK), ticked(CROSS)) == suggested
    assert ticks(ticked(CROSS), Box(0, 5, 5).shade(0.12)) == suggested


def test_a_faint_tick_is_a_doubt():
    assert ticks(ticked(TICK, pen=FAINT_PENCIL)) == [BoxReading("x", "faint_writing")]


def test_threads_read_what_one_would():
    crops = [Box(seed).write("0.25").scanned() for seed in range(8)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read_numbers, [crops] * 4)) == [read_numbers(crops)] * 4


def test_only_the_pinned_model_is_used(tmp_path):
    model = checked_model(Path(find_spec("rapidocr").origin).parent)
    with pytest.raises(ChainmarkError, match="--force-reinstall"):
        checked_model(tmp_path)
    (tmp_path / MODEL).parent.mkdir()
    (tmp_path / MODEL).write_bytes(model + b"\0")
    with pytest.raises(ChainmarkError, match="--force-reinstall"):
        checked_model(tmp_path)


def test_reading_loads_no_downloader_and_leaves_no_telemetry(tmp_path):
    script = (
        "import sys, numpy; from chainmark.intake.scans.recogniser import recognise;"
        "recognise(numpy.zeros((48, 48), numpy.uint8)); print('rapidocr' in sys.modules)"
    )
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path))
    result = subprocess.run([sys.executable, "-c", script], env=os.environ | homes, capture_output=True, check=True)
    assert result.stdout.split() == [b"False"]
    assert not list(tmp_path.iterdir())
