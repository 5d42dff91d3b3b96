"""The commands for those who write banks, and for solving a chain."""

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

import click

import chainmark
from chainmark.cli.terminal import LANGUAGE, count, echo, notes, table, track
from chainmark.grader.maths.numbers import figures_text, short_text

if TYPE_CHECKING:
    from chainmark.api.solving import Solution
    from chainmark.generator.bank.model import Bank


def _within_syllabus(bank: "Bank") -> str:
    within = sum(question.in_syllabus for question in bank.questions)
    return f"{'all' if within == len(bank.questions) else within or 'none'} in IB"


@click.command()
@click.argument("name", required=False)
@LANGUAGE
def banks(name: str | None, language: str | None) -> None:
    """List the built-in banks, or print one to copy and edit."""
    if name:
        click.echo(chainmark.load_bank(name, language).text, nl=False)
        return
    found = {name: chainmark.load_bank(name, language) for name in chainmark.bank_names()}
    table(
        [
            [name, count(len(bank.questions), "question"), _within_syllabus(bank), bank.description]
            for name, bank in found.items()
        ]
    )
    skills = dict.fromkeys(skill for bank in found.values() for question in bank.questions for skill in question.skills)
    echo(
        '\nThe name "all" stands for every question. "--syllabus ib" keeps those within IB Mathematics AI HL 4.19.'
        "\nChoose further with --difficulty and --skill:\n "
        f" {', '.join(skills)}"
    )


@click.command()
@click.argument("bank")
def check(bank: str) -> None:
    """Check BANK, and report how many fair variants each question has."""
    from chainmark.generator.bank.advice import brace_notes, wording_notes

    loaded = chainmark.load_bank(bank)
    for number, report in enumerate(chainmark.check(loaded, track=track), start=1):
        echo(f"Question {number}, {report.title}")
        echo(f"  {'within' if loaded.questions[number - 1].in_syllabus else 'goes beyond'} IB AI HL 4.19")
        pool = count(report.fair, "distinct fair variant")
        echo(
            f"  {pool}, which seems to be all there are"
            if report.exhausted
            else f"  at least {pool}, in {report.draws:,} draws"
        )
        for rule, times in list(report.rejected.items())[:6]:
            echo(f"  rejected {100 * times / report.draws:.1f}% of draws: {rule}")
        for label, lines in (
            ("no draw can avoid", report.excused),
            ("cannot tell apart", report.alike),
            ("giveaway", report.giveaways),
            ("predictable", report.predictable),
            ("not found in the text", report.unstated),
            ("look again", report.mismatches),
        ):
            for line in lines:
                echo(f"  {label}: {line}")
    notes(wording_notes([question.stories for question in loaded.questions]))
    notes(brace_notes(loaded.questions))
    echo("The bank is valid.")


@click.command()
def schema() -> None:
    """Print the JSON Schema of banks, for use in an editor."""
    click.echo(json.dumps(chainmark.bank_schema(), indent=1))


def _number(x: Fraction | None) -> str:
    return "infinite" if x is None else short_text(x) or f"≈{figures_text(x, 6)}"


def _vector(vector: Iterable[Fraction]) -> str:
    exact = f"({', '.join(map(_number, vector))})"
    if "/" not in exact:
        return exact
    return f"{exact} ≈ ({', '.join(figures_text(x, 3) for x in vector)})"


def _states(states: Iterable[int]) -> str:
    return ", ".join(str(state + 1) for state in states) or "none"


def _grid(heading: str, rows: Iterable[Iterable[Fraction | None]], states: Iterable[int] | None = None) -> None:
    echo(heading)
    cells = [list(map(_number, row)) for row in rows]
    table(cells if states is None else [[f"from {s + 1}:", *row] for s, row in zip(states, cells, strict=True)])


def _show(solution: "Solution") -> None:
    from chainmark.api.solving import complex_text

    notes(solution.notes)
    _grid(f"T, with a {solution.convention} for the moves from each state (numbered from 1):", solution.matrix)
    if solution.power and solution.steps != 1:
        _grid(f"T^{solution.steps}:", solution.power)
    if solution.state:
        echo(f"State after {count(solution.steps or 0, 'step')}: {_vector(solution.state)}")
    if not solution.unique_steady_state:
        echo("The steady state is not unique: any mixture of these is one too.")
    for states, steady in zip(solution.closed_classes, solution.steady_states, strict=True):
        echo(f"Steady state: {_vector(steady)}, on the closed class {{{_states(states)}}}")
    echo(
        f"Regular: {'yes' if solution.regular else 'no'}. Period: {solution.period}. Absorbing states:"
        f" {_states(solution.absorbing)}."
    )
    echo(
        "The chain settles from every start."
        if solution.settles
        else "The chain is periodic: from some starts it never settles."
    )
    values = [*map(_number, solution.eigenvalues), *(f"≈{complex_text(z)}" for z in solution.approximate_eigenvalues)]
    echo(f"Eigenvalues: {', '.join(values)}")
    if solution.transient:
        classes = ", ".join(f"{{{_states(states)}}}" for states in solution.closed_classes)
        _grid(f"Absorption probabilities, for {classes}:", solution.absorption_probability, solution.transient)
        _grid("Expected steps to absorption:", [[time] for time in solution.absorption_time], solution.transient)
    _grid("Mean first-passage times, to each state in turn:", solution.first_passage, range(len(solution.matrix)))


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("matrix")
@click.option("--start", metavar="V", help='The initial state, such as "1 0".')
@click.option("--steps", type=int, metavar="N", help="Find the state and the power of T after N steps.")
@click.option(
    "--convention", type=click.Choice(["column", "row"], case_sensitive=False), help="Left out, the sums decide."
)
@click.option("--json", "as_json", is_flag=True, help="Print exact fractions as JSON.")
def solve(matrix: str, start: str | None, steps: int | None, convention: str | None, as_json: bool) -> None:
    """Solve any chain, typed like "0.6 0.8; 0.4 0.2"."""
    solution = chainmark.solve(matrix, start, steps, convention)
    if as_json:
        click.echo(solution.to_json())
    else:
        _show(solution)
