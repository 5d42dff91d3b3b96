import subprocess
import sys
from collections import Counter

import loky
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support import CLASS, bank, new, read, read_rows, three_figures, totals, write_rows

import chainmark
from chainmark.api.setting import deal
from chainmark.generator.issue.issuing import reuse_notes
from chainmark.generator.variants.randomness import Stream

USUAL = "states: [A, B, C], parts: [matrix, {ask: state, steps: 2..5}, steady_state]"


def names(count):
    return [f"Student {n}" for n in range(count)]


def keys(assignment):
    return {
        student.name: [
            record.variants[place].keys
            for record, place in zip(assignment.questions, assignment.sheets[student.sheet].variants, strict=True)
        ]
        for student in assignment.students
    }


@settings(max_examples=40)
@given(st.integers(3, 7), st.sampled_from(["regular", "sparse", "absorbing", "periodic", "reducible"]), st.integers())
def test_a_random_chain_is_stochastic_and_has_its_structure(size, structure, seed):
    source = bank(f"states: {list('ABCDEFG'[:size])}, structure: {structure}, parts: [matrix]")
    for variant in deal(source, versions=3, seed=seed).questions[0].variants:
        T = sympy.Matrix(variant.T)
        assert min(T) >= 0 and sympy.ones(1, size) * T == sympy.ones(1, size)
        assert (min(T**37) > 0) == (structure in ("regular", "sparse"))
        assert list(T.diagonal()).count(1) == {"absorbing": 1, "reducible": 2}.get(structure, 0)
        assert ((T**37).trace() == 0) == (structure == "periodic")


def test_ranges_and_the_grid_are_kept_to():
    moves = "{A: {A: 0.6..0.85, B: rest, C: 0.05..0.1}, B: {A: 0.2..0.5, B: 0.3..0.7, C: 0.1}, C: {C: 1}}"
    variants = (
        deal(bank(f"states: [A, B, C], transitions: {moves}, parts: [matrix]"), versions=48, seed=1)
        .questions[0]
        .variants
    )
    assert len(variants) == 48
    for variant in variants:
        (aa, ba, _), (ab, bb, _), (ac, bc, cc) = (tuple(20 * p for p in row) for row in variant.T)
        assert (
            aa in range(12, 18) and ac in (1, 2) and ba in range(4, 11) and bb in range(6, 15) and (bc, cc) == (2, 20)
        )
        assert aa + ab + ac == ba + bb + bc == 20


@settings(max_examples=15)
@given(st.sampled_from(["[A, B]", "[A, B, C]", "[A, B, C, D]"]), st.integers())
def test_no_known_slip_comes_near_the_key(states, seed):
    for variant in (
        deal(bank(f"states: {states}, parts: [{{ask: state, steps: 2..8}}]"), versions=5, seed=seed)
        .questions[0]
        .variants
    ):
        T, start, n = sympy.Matrix(variant.T), sympy.Matrix(variant.start), variant.parts[0].steps
        key, [steady] = T**n * start, (T - sympy.eye(T.rows)).nullspace()
        assert T.rank() > 1 and T * sympy.ones(T.rows, 1) != sympy.ones(T.rows, 1)
        assert all(abs(three_figures(str(x)) - x) * 2 != 10 ** (sympy.floor(sympy.log(x, 10)) - 2) for x in key)
        for slip in (T ** (n - 1) * start, T ** (n + 1) * start, T.T**n * start, steady / sum(steady)):
            assert any(
                abs(a - b) >= 3 * 10 ** (sympy.floor(sympy.log(b, 10)) - 2) for a, b in zip(slip, key, strict=True)
            )


def test_the_key_earns_full_marks_either_way_round():
    total = new(bank(USUAL, "states: [A, B], parts: [{ask: power, steps: 3}]"), names(40)).marks
    header, *rows = read_rows("work/teacher/key.csv")
    assert set(totals(chainmark.mark("work", "work/teacher/key.csv", feedback=())).values()) == {total}
    for row in rows:
        for column in (1, 4):
            row[column] = "; ".join(map(" ".join, zip(*map(str.split, row[column].split(";")), strict=True)))
    marked = chainmark.mark("work", write_rows("rows.csv", [header, *rows]), feedback=())
    assert set(totals(marked).values()) == {total}
    assert {script.parts[0].mark.reason for script in marked.scripts} == {"row_convention"}


def test_students_differ_and_the_order_of_the_list_does_not_matter():
    source = bank("states: [A, B], grid: 0.1, parts: [steady_state]")
    forwards, backwards = (keys(deal(source, students=names(40)[::step], seed=3)) for step in (1, -1))
    assert forwards == backwards != keys(deal(source, students=names(40), seed=4))
    assert len({variant.T for variant in deal(source, students=names(40), seed=3).questions[0].variants}) == 40


def test_the_random_stream_is_the_raw_output_of_pcg64():
    from hashlib import sha256

    from numpy.random import PCG64

    raw = PCG64(int.from_bytes(sha256(b"seed\x000\x00ada").digest()[:16])).random_raw(32).tolist()
    stream = Stream("seed", 0, "ada")
    assert [stream.below(1000) for _ in raw] == [x % 1000 for x in reversed(raw)]


def test_a_small_pool_is_reused_evenly_and_the_teacher_is_told():
    moves = "{A: {A: 0.7..0.8, B: rest}, B: {A: 0.4..0.5, B: rest}}"
    assignment = deal(bank(f"states: [A, B], transitions: {moves}, parts: [matrix]"), students=names(30), seed=1)
    assert sorted(Counter(sheet.variants for sheet in assignment.sheets).values()) == [3] * 6 + [4] * 3
    assert "only 9 fair variants" in reuse_notes(assignment)[0]


def test_a_second_process_changes_nothing(monkeypatch):
    for folder, cores in (("shared", 2), ("alone", 1)):
        monkeypatch.setattr(loky, "cpu_count", lambda cores=cores: cores)
        new(bank(USUAL, "states: [A, B], parts: [matrix]"), names(450), folder)
        header, *rows = read_rows(f"{folder}/teacher/key.csv")
        answers = write_rows(
            "answers.csv", [header, *([*row[:2], rows[n % 7][2], *row[3:]] for n, row in enumerate(rows))]
        )
        chainmark.mark(folder, answers, feedback=())
        chainmark.export(folder, "moodle", f"{folder}/quiz.xml")
    for name in (
        "assignment.json",
        "teacher/solutions.html",
        "handout/worksheet.html",
        "results/marks.csv",
        "quiz.xml",
    ):
        assert read(f"shared/{name}") == read(f"alone/{name}")


@pytest.mark.parametrize(
    "question",
    [
        f"states: {list('ABCDEFGHIJKL')}, parts: [{{ask: power, steps: 60}}]",
        "states: [A, B, C], structure: absorbing, parts: [{ask: state, steps: 10000}]",
    ],
)
def test_the_limits_on_states_and_steps_can_be_reached(question):
    new(bank(question), CLASS[:1])
    assert totals(chainmark.mark("work", "work/teacher/key.csv")) == {CLASS[0]: 2}


def test_a_bank_without_symbolic_parts_never_imports_sympy():
    script = (
        "import sys, chainmark; chainmark.new('exam-short', 'work'); chainmark.mark('work', 'work/teacher/key.csv');"
        " chainmark.export('work', 'moodle', 'quiz.xml'); sys.exit('sympy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
