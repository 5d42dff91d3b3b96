"""Exports are scored by independent players, and their marks compared with Chainmark's for the same answers."""

import random
import re
import zipfile
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from itertools import chain
from math import isqrt
from pathlib import Path

import pytest
from lms_players import BLANK, Cloze, QtiItem
from lxml import etree
from msgspec.structs import replace
from support import KIOSKS, bank, write_rows

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.render.engine import reasons
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.maths.tolerance import THREE_FIGURES
from chainmark.grader.parts.one_entry import OneEntry
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.eigen import Direction
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.square import Square
from chainmark.store import quizzes


def advice(reason, policy=None):
    if reason.startswith("own_slip_"):
        return policy.advice[int(reason[-1]) - 1]
    return reasons()[reason]["advice"]


def figures(x, n, rounding=ROUND_HALF_UP):
    return Context(prec=n, rounding=rounding).divide(x.numerator, x.denominator)


class Part:
    """One part of one variant, with its blanks in Moodle and its item in QTI."""

    def __init__(self, kind, policy, facts, letter, blanks, item):
        self.kind, self.facts, self.letter, self.item = kind, facts, letter, item
        self.shape, self.cloze, self.marks = kind.shape(facts), Cloze(blanks), policy.marks
        self.policy = replace(policy, tolerance=THREE_FIGURES) if policy.tolerance.rule == "exact" else policy

    def chainmark(self, typed):
        width = isqrt(len(typed)) if isinstance(self.shape, Square) else 1
        cells = [text or "_" for text in typed]
        text = "\n".join("\t".join(cells[i : i + width]) for i in range(0, len(cells), width))
        return mark_question(self.facts, [(self.kind, self.policy, text)])[0]

    def moodle(self, typed):
        share, shown = self.cloze.mark(typed)
        return float(share * self.marks), shown

    def qti(self, typed):
        return self.item.mark({f"R{self.letter}{n + 1}": float(text) for n, text in enumerate(typed) if text})

    @property
    def key(self):
        return self.shape.pinned(self.kind.solve(self.facts))

    def mistakes(self):
        listed = [*self.kind.slips(self.facts), *self.kind.near_misses(self.facts, self.policy.tolerance)]
        fitting = [value for _, value in listed if len(self.shape.flat(value)) == len(self.key)]
        return [self.shape.pinned(x) for x in fitting if any(self.shape.flat(x)) or not self.shape.pinning]

    def as_asked(self, entries):
        if self.shape.unit == "whole":
            return [figures(x, 9) for x in entries]
        return [Decimal(self.policy.tolerance.text(x)) for x in entries]


def exported(source, versions=1, seed=1):
    """Yield every part that a quiz holds."""
    assignment = chainmark.export(source, "moodle", "quiz.xml", folder="work", versions=versions, seed=seed).assignment
    chainmark.export("work", "qti21", "quiz.zip")
    package = zipfile.ZipFile("quiz.zip")
    for cloze in etree.parse("quiz.xml").iterfind("question[@type='cloze']"):
        code = cloze.findtext("idnumber")
        sheet, number = code.rsplit("-", 1)
        record = assignment.questions[int(number) - 1]
        variant = record.variants[next(s for s in assignment.sheets if s.code == sheet).variants[int(number) - 1]]
        facts, item = record.facts(variant), QtiItem(package.read(f"{code}.xml"))
        blanks = BLANK.findall(cloze.findtext("questiontext/text"))
        for letter, kind, policy in zip("ABCDEFGH", variant.parts, record.policies, strict=False):
            shape = kind.shape(facts)
            if isinstance(shape, Numbers | Choice):
                count = len(shape.flat(kind.solve(facts))) if isinstance(shape, Numbers) else 1
                own, blanks = blanks[:count], blanks[count:]
                yield Part(kind.for_a_quiz(), policy, facts, letter, own, item)


def one_part(question, top=""):
    [part] = exported(bank(question, top=top))
    return part


def spelt(answers):
    return sorted({tuple("" if x is None else f"{x:f}" for x in answer) for answer in answers})


def answers(part, rng):
    """Yield right work and each mistake, rounded well and badly, then spoilt, turned, scaled and left blank."""
    size = len(part.key)
    printed = sorted(figures(x, 3) for x in {Fraction(0), Fraction(1), *chain(*part.facts.printed_vectors())})
    for entries in (part.key, *part.mistakes()):
        typed = part.as_asked(entries)
        yield typed
        yield from ([figures(x, n) for x in entries] for n in (1, 2, 4, 7))
        yield [figures(x, 3, ROUND_DOWN) for x in entries]
        yield [Decimal(round(x)) for x in entries]
        if sum(entries).denominator == 1:
            yield [*typed[:-1], figures(sum(entries), 9) - sum(typed[:-1])]
        yield [x + Decimal(rng.randint(-2, 2)).scaleb(x.adjusted() - 2) if x else x for x in typed]
        if isinstance(part.shape, Square):
            yield [typed[place % isqrt(size) * isqrt(size) + place // isqrt(size)] for place in range(size)]
    right = part.as_asked(part.key)
    for _ in range(12):
        first, second = rng.randrange(size), rng.randrange(size)
        other = rng.choice([None, rng.choice(printed), Decimal(rng.randint(-100, 1300)) / 1000])
        yield [other if place == first else x for place, x in enumerate(right)]
        moved = Decimal(rng.choice([1, 5, 10])) / 100
        yield [x + moved * ((place == first) - (place == second)) for place, x in enumerate(right)]
        yield [rng.choice(printed) for _ in right]
    yield from ([figures(x * factor, 7) for x in part.key] for factor in (-2, 7, 100))
    yield right[::-1]
    yield from ([figures(x, 3) for x in vector] for vector in part.facts.printed_vectors() if len(vector) == size)


def is_rough_multiple(part, typed, mark):
    """Whether an answer is credited as a multiple of the key, though it is not one to within a thousandth."""
    if not isinstance(part.shape, Direction) and mark.reason != "unscaled_eigenvector":
        return False
    if "" in typed:
        return True
    factors = [Fraction(text) / x for text, x in zip(typed, part.key, strict=True) if x]
    exact = max(factors) - min(factors) < abs(max(factors)) / 1100
    return not exact or abs(max(factors) - 1) < Fraction(6, 1000)


def compare(part):
    """Yield each answer to which an LMS gives the wrong mark or advice."""
    boxes, named = len(part.key), spelt(map(part.as_asked, part.mistakes()))
    for typed in spelt(answers(part, random.Random(1))):
        if max(part.key) > 1000 and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", typed[0]):
            continue  # Chainmark may take the point for a mark of thousands, and a quiz forbids those
        mark, (qti, shown), (moodle, _) = part.chainmark(typed), part.qti(typed), part.moodle(typed)
        if qti > mark.earned or (qti < mark.earned and (typed in named or not is_rough_multiple(part, typed, mark))):
            yield "QTI", typed, qti, mark
        elif (
            typed in named
            and 0 < qti < part.marks
            and shown != [f"({part.letter.lower()}) {advice(mark.reason, part.policy)}"]
        ):
            yield "QTI's advice", typed, shown, mark
        if boxes == 1 and not mark.earned - part.marks / 100 < moodle <= mark.earned:
            yield "Moodle", typed, moodle, mark
        right_boxes = sum(share == 1 for share, _ in part.cloze.each(typed))
        if typed in named and moodle > max(mark.earned, part.marks * right_boxes / boxes) + 1e-9:
            yield "Moodle's boxes", typed, moodle, mark


def disagreements(source, **options):
    parts = [part for part in exported(source, **options) if isinstance(part.shape, Numbers)]
    return [(part.kind, [float(x) for x in part.key], *found) for part in parts for found in compare(part)]


def test_every_built_in_question_earns_what_chainmark_gives():
    assert disagreements("all") == []


@pytest.mark.parametrize(
    "top",
    ["", "notation: row", "accept_transpose: false", "tolerance: 2 dp", "tolerance: 4 sf", "tolerance: abs 0.002"],
)
def test_any_marks_notation_and_tolerance_earn_what_chainmark_gives(top):
    parts = "parts: [{ask: matrix, marks: 3}, {ask: state, steps: 3, marks: 3}, {ask: steady_state, marks: 5}]"
    counts = "start: {A: 300..900, B: 10..90}, parts: [{ask: count, of: B, marks: 3}, state, long_run_count]"
    questions = [f"states: [A, B], {parts}", f"states: [A, B, C], {parts}", f"states: [A, B], {counts}"]
    assert disagreements(bank(*questions, top=top), versions=2) == []


# s₂ = (0.84, 0.16), s₃ = (0.804, 0.196), s₄ = (0.7824, 0.2176), and the steady state is (0.75, 0.25).
SLOW = "states: [A, B], matrix: '0.9 0.3; 0.1 0.7', start: A"


@pytest.mark.parametrize(
    ("typed", "qti", "moodle", "reason"),
    [
        ("0.782", 3, 3, None),
        ("0.7815", 3, 3, None),
        ("0.7825", 2, 1.98, "inaccurate"),
        ("0.78", 2, 1.98, "too_few_figures"),
        ("0.784", 2, 1.98, "inaccurate"),
        ("0.786", 0, 0, None),
        ("0.804", 1, 0.99, "one_step_short"),
        ("0.8044", 1, 0.99, "one_step_short"),
        ("0.8045", 0, 0, None),
        ("0.75", 0, 0, "steady_for_state"),
        ("0.8", 0, 0, None),  # one figure goes to the teacher
        ("78.2", 0, 0, None),  # so does a percentage without its sign
    ],
)
def test_one_number(typed, qti, moodle, reason):
    part = one_part(SLOW + ", parts: [{ask: probability, of: A, steps: 4, marks: 3}]")
    shown = [advice(reason)] if reason else []
    assert part.qti([typed]) == (qti, [f"(a) {each}" for each in shown])
    assert part.moodle([typed]) == (moodle, set(shown))


def test_a_slip_that_could_be_copied_from_the_sheet_earns_nothing():
    part = one_part(SLOW + ", parts: [{ask: probability, of: A, steps: 2}]")
    assert [(part.qti([x])[0], part.moodle([x])[0]) for x in ("0.9", "0.804")] == [(0, 0), (1, 1)]


def test_a_copied_vector_earns_nothing_in_qti_for_having_one_entry_right():
    part = one_part("states: [A, B], matrix: '0.8 0.05; 0.2 0.95', parts: [{ask: steady_state, marks: 3}]")
    assert [part.qti(typed)[0] for typed in (["0.05", "0.8"], ["0.06", "0.8"])] == [0, 2]


def test_moodle_accepts_all_that_rounds_to_a_power_of_ten():
    part = one_part(
        "states: [A, B], matrix: '0.1 0.3; 0.9 0.7', start: A, parts: [{ask: probability, of: A, steps: 1}]"
    )
    assert [part.moodle([x])[0] == 2 for x in ("0.0999", "0.09996", "0.1004", "0.1005")] == [False, True, True, False]


@pytest.mark.parametrize(
    ("typed", "qti", "moodle"),
    [
        ("0.782 0.218", 2, 2),
        ("0.804 0.196", 1, 1),  # one step short
        ("0.78 0.22", 1, 1),  # two figures
        ("0.782 0.217", 1, 1),  # cut short: the right box has earned it all already
        ("0.782 0.5", 1, 1),
        ("0.782 ", 1, 1),
        ("0.75 0.25", 0, 0),  # the steady state
        ("0.8 0.2", 0, 0),
        ("1 0", 0, 0),
        # Moodle cannot see one box from another.
        ("0.782 1.5", 0, 1),
        ("0.804 0.5", 0, 0.5),
        ("0.784 0.216", 1, 0),
    ],
)
def test_a_vector(typed, qti, moodle):
    part = one_part(SLOW + ", parts: [{ask: state, steps: 4}]")
    assert (part.qti(typed.split(" "))[0], part.moodle(typed.split(" "))[0]) == (qti, moodle)


@pytest.mark.parametrize(
    ("typed", "qti", "moodle"),
    [
        ("3 1", 2, 0.99 * 1.5),
        ("1 0.333", 2, 0.99 * 1.5),
        ("0.949 0.316", 2, 1.98),
        ("21 7", 2, 0),
        ("1 1", 0, 0),
        ("75 25", 0, 0),
    ],
)
def test_a_steady_state_that_is_not_scaled(typed, qti, moodle):
    part = one_part(SLOW + ", parts: [{ask: steady_state, marks: 3}]")
    assert (part.qti(typed.split())[0], part.moodle(typed.split())[0]) == (qti, pytest.approx(moodle))


@pytest.mark.parametrize(
    ("typed", "qti"),
    [
        (".3 .4 .5 .3 .4 .3 .4 .2 .3", 2),
        (".3 .4 .6 .3 .4 .3 .4 .2 .1", 2),  # one misread, and its column made to sum to 1
        (".3 .3 .4 .4 .4 .2 .6 .3 .1", 2),  # the same, by rows
        (".3 .4 .6 .3 .4 .3 .4 .2 .3", 0),
        (".3 .5 .6 .3 .4 .3 .4 .2 .2", 0),
        (".3 .4 .5 .3 .4 .3 .4 .2 1.2", 0),
    ],
)
def test_qti_marks_a_matrix_whole(typed, qti):
    assert one_part(KIOSKS + ", given: diagram, parts: [{ask: matrix, marks: 3}]").qti(typed.split())[0] == qti


def test_every_option_of_a_choice_earns_what_chainmark_gives():
    parts = [part for part in exported("all") if isinstance(part.shape, Choice) and not part.shape.many]
    advised = 0
    for part in parts:
        for place, label in enumerate(part.shape.labels):
            mark = part.chainmark([label])
            shown = [] if mark.reason in ("correct", "wrong") else [advice(mark.reason, part.policy)]
            assert part.moodle([label]) == (mark.earned, set(shown))
            score, feedback = part.item.mark({f"R{part.letter}": f"R{part.letter}_{place}"})
            assert (score, [text[4:] for text in feedback]) == (mark.earned, shown)
            advised += len(shown)
    assert advised


def canvas_items(source):
    chainmark.export(source, "canvas", "canvas.zip", folder="work", versions=1, seed=1)
    package = zipfile.ZipFile("canvas.zip")
    [name] = [name for name in package.namelist() if name.startswith("quiz")]
    return list(etree.fromstring(package.read(name)).iter("{*}item"))


def test_canvas_lists_no_wrong_number_and_advises_on_a_wrong_option():
    number, choice = canvas_items(bank(SLOW + ", parts: [{ask: probability, of: A, steps: 4}, meaning]"))
    assert [[bound.text for bound in low.getparent()] for low in number.iter("{*}vargte")] == [["0.7815", "0.7825"]]
    shown = {each.get("ident"): each.findtext(".//{*}mattext") for each in choice.iter("{*}itemfeedback")}
    conditions = [each for each in choice.iter("{*}respcondition") if each.find(".//{*}varequal") is not None]
    advised = [shown[link.get("linkrefid")] for each in conditions for link in each.iter("{*}displayfeedback")]
    assert len(set(advised)) == 3 and advice("direction_reversed") in advised
    assert [each.findtext("{*}setvar") for each in conditions] == [None, None, None, "100"]


@pytest.mark.parametrize(
    ("typed", "earned", "reason"),
    [
        ("0.218", 3, "correct"),
        ("0.196", 1, "one_step_short"),
        ("0.22", 2, "too_few_figures"),
        ("0.216", 2, "inaccurate"),
        ("0.25", 0, "steady_for_state"),
        ("0.613", 0, "wrong"),
    ],
)
def test_a_download_of_one_entry_earns_method_marks(typed, earned, reason):
    [item] = canvas_items(bank(SLOW + ", parts: [{ask: state, steps: 4, marks: 3}]"))
    text = re.sub("<[^>]*>", " ", item.findtext(".//{*}mattext"))
    assert "Enter only the entry for B." in text
    rows = [["name", "id", f"501: {text}", "3.0", "n correct"], ["Ada Example", "301", typed, "0.0", "0"]]
    [script] = [each for each in chainmark.mark("work", write_rows("analysis.csv", rows)).scripts if each.parts]
    assert (script.parts[0].mark.earned, script.parts[0].mark.reason) == (earned, reason)


def test_no_number_at_random_earns_anything_for_one_entry():
    """Beside the key's other entries it would be a single error, but the student has not shown that they know those."""
    record = deal(
        bank("states: [A, B, C], given: diagram, parts: [matrix, steady_state, eigenvector]"), seed=1
    ).questions[0]
    facts = record.facts(record.variants[0])
    for kind, policy in zip(record.variants[0].parts, record.policies, strict=True):
        marks = [mark_question(facts, [(OneEntry(kind, 1), policy, text)])[0] for text in ("0.0137", "0.9871", "17")]
        assert [mark.earned for mark in marks] == [0, 0, 0]


def test_a_moodle_download_earns_method_marks():
    one_part(SLOW + ", parts: [{ask: state, steps: 4, marks: 3}]")
    text = re.sub("<[^>]*>", " ", BLANK.sub("_____", etree.parse("quiz.xml").findtext("*/questiontext/text"))).strip()
    header = ["Last name", "First name", "Email address", "Status", "Grade/10.00", "Question 1", "Response 1"]
    row = ["Example", "Ada", "ada@example.org", "Finished", "3.30", text, "part 1: 0.804; part 2: 0.196"]
    [script] = [
        each for each in chainmark.mark("work", write_rows("responses.csv", [header, row])).scripts if each.parts
    ]
    assert (script.parts[0].mark.points, script.parts[0].mark.reason) == ((1, 0, 0), "one_step_short")


def test_a_question_with_many_variants_is_one_category():
    chainmark.export(bank("states: [A, B], parts: [state]"), "moodle", "quiz.xml", folder="work", versions=51, seed=1)
    assert [each.get("type") for each in etree.parse("quiz.xml").getroot()] == ["category", *["cloze"] * 51]
    assert len(quizzes.load(Path("work"))["moodle"][0]) == 51
