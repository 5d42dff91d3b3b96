"""Two properties of part marks: guessing earns no method point, and a nearer answer never earns less."""

import random
from fractions import Fraction
from functools import partial
from itertools import combinations

import pytest
from simulation.answers import Task
from simulation.arithmetic import after, changed, figures, power
from simulation.forms import Number, Square, Unordered, Vector, Whole, other_than
from simulation.sheets import copies, one_round
from simulation.students import STUDENTS
from support import ROOT

from chainmark.api.setting import deal
from chainmark.generator.bank.library import built_in

BANKS = sorted(path.stem for path in ROOT.glob("banks/*.yaml"))
GUESSES = 7


def built_in_sheets():
    for name in BANKS:
        for record in deal(built_in(name), versions=4, seed="guesses").questions:
            yield from copies(record, f"{name}: {record.title}")


def is_simulated(part):
    """The students know only the authors' questions that are in the oracles, and no chain that anyone leaves."""
    has_flows = getattr(part, "departures", None) or (part.ask() == "threshold" and part.arrivals)
    return part.ask() in STUDENTS and part.bare is part and not part.worded_by_author and not has_flows


def guessed_script(tasks, guess):
    """Answer each part with something that depends only on its form and its size."""
    return {place: task.fixed()[guess % len(task.fixed())] for place, task in tasks.items()}


def has_a_method_point(task, mark):
    return any(earned for (code, _), earned in zip(task.points, mark.points, strict=True) if code == "M")


def test_an_answer_made_without_reading_the_sheet_earns_no_method_point():
    """Luck is the one exception, since no marker could tell it from work.

    An answer is lucky if it is the key, or is what a slip with some method gives on this sheet, or has a number other
    than 0 and 1 that agrees with one of the key's to two figures. So is what comes after a lucky wrong answer. An
    answer that did this on most sheets would not be lucky, so method points by luck must also be rare.
    """
    rng, answers, lucky = random.Random(1), 0, 0
    for dealt in built_in_sheets():
        tasks = {place: Task(dealt, place) for place, part in enumerate(dealt.parts) if is_simulated(part)}
        for guess in range(GUESSES):
            script = guessed_script(tasks, guess)
            typed = [""] * len(dealt.parts)
            for place, value in script.items():
                typed[place] = tasks[place].write(value, rng)
            marks = dealt.mark(*typed)
            answers += len(script)
            for place, task in tasks.items():
                if not has_a_method_point(task, marks[place]) or task.is_right(script[place]):
                    continue
                lucky += 1
                wrong_so_far = [each for each in tasks if each <= place and marks[each].outcome != "correct"]
                by_luck = any(tasks[each].holds_a_number_of_the_sheet(script[each]) for each in wrong_so_far)
                assert by_luck, (dealt.description, typed, marks)
    print(f"\nOf {answers:,} fixed answers to the built-in questions, {lucky} wrong ones had a method point by luck")
    assert answers > 2000 and lucky < answers / 25


def off_by_more_and_more(task, rng):
    """Move every entry away from the key, and then on past where two figures would put it."""
    for share in ("0.25", "0.5", "0.9", "1", "1.5", "4", "20"):
        yield task.form.each(lambda x, share=share: figures(x + Fraction(share) * (figures(x, 2) - x), 5), task.key)


def too_high_by_more_and_more(task, rng):
    for factor in ("1.002", "1.004", "1.008", "1.015", "1.03", "1.1"):
        yield task.form.each(lambda x, factor=factor: figures(x * Fraction(factor), 5), task.key)


def fewer_and_fewer_figures(task, rng):
    for digits in (4, 3, 2, 1):
        yield task.form.each(partial(figures, digits=digits), task.key)


def more_and_more_entries_wrong(task, rng):
    if isinstance(task.form, Vector | Unordered):
        value = task.key
        for place in rng.sample(range(len(value)), len(value)):
            value = changed(value, place, figures(other_than(value[place], task.form.whole, rng), 4))
            yield value


def more_and_more_steps_out(task, rng):
    sheet, part = task.sheet, task.dealt.parts[0]
    for extra in (1, 2, 3):
        if task.ask == "state":
            yield after(sheet.T, sheet.start, part.steps + extra)
        elif task.ask == "power":
            yield power(sheet.T, part.steps + extra)
        elif isinstance(task.form, Whole):
            yield task.key + extra


LADDERS = [
    off_by_more_and_more,
    too_high_by_more_and_more,
    fewer_and_fewer_figures,
    more_and_more_entries_wrong,
    more_and_more_steps_out,
]


@pytest.fixture(scope="module")
def numeric_tasks():
    tasks = [Task(dealt) for turn in (0, 1) for dealt in one_round(turn)]
    return [task for task in tasks if isinstance(task.form, Number | Vector | Square | Unordered)]


def rungs(ladder, task, rng):
    """Yield each answer's final mark, leaving out those that some other sort of work gives too."""
    for value in ladder(task, rng):
        slips = {name for name, slip in task.slips if task.form.same(value, slip)}
        if ladder is more_and_more_steps_out:
            slips.discard("one_step_long")
        if slips or "copied" in task.explanations(value):
            continue
        typed = task.write(value, rng)
        [mark] = task.dealt.mark(typed)
        if mark.outcome != "review":
            yield typed, mark


@pytest.mark.parametrize("ladder", LADDERS)
def test_a_nearer_answer_never_earns_less_than_a_further_one_of_the_same_sort(ladder, numeric_tasks):
    rng, drops, rises = random.Random(1), 0, []
    for task in numeric_tasks:
        for (nearer, its_mark), (further, other_mark) in combinations(rungs(ladder, task, rng), 2):
            drops += its_mark.earned > other_mark.earned
            if its_mark.earned < other_mark.earned:
                rises.append(f"{task.ask}, key {task.key}: {nearer!r} {its_mark}, but {further!r} {other_mark}")
    assert not rises, "\n".join(rises)
    assert drops >= 10
