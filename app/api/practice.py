"""Single exercises for previews and for practice. An exercise is a question and a seed."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from chainmark.generator.bank.library import EVERYTHING, built_in, load_bank
from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.issue.assignment import SetQuestion, Variant, part_name
from chainmark.generator.issue.issuing import freeze, set_question
from chainmark.generator.render.plot import Plot, plot_arrivals, plot_states
from chainmark.generator.render.views import QuestionView, question_view
from chainmark.generator.variants.deal import Dealer
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.marking.marks import Mark
from chainmark.grader.marking.rules import mark_question
from chainmark.grader.maths.numbers import Vector, scale
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Start
from chainmark.grader.shapes.teacher_marked import TeacherMarked
from chainmark.grader.text.language import SOURCE


class Exercise(Struct, frozen=True):
    question: Question
    record: SetQuestion
    variant: Variant

    def view(self, *, solved: bool) -> QuestionView:
        return question_view(1, self.record, self.variant, solved=solved)

    def mark(self, answers: Mapping[str, str]) -> dict[str, Mark]:
        """Mark the answers, by part name. A drawing is left for the student to compare with the solution."""
        facts = self.record.facts(self.variant)
        parts = {
            part_name(0, index): (kind, policy, answers.get(part_name(0, index), ""))
            for index, (kind, policy) in enumerate(zip(self.variant.parts, self.record.policies, strict=True))
            if not isinstance(kind.shape(facts), TeacherMarked)
        }
        return dict(zip(parts, mark_question(facts, list(parts.values())), strict=True))

    def plots(self) -> dict[str, Plot]:
        """Plot sₙ for the parts that follow the chain from its start, by the name of the part that each plot follows.

        A part with arrivals supposes a different process from the rest, so it has a plot of its own.
        """
        facts = self.record.facts(self.variant)
        processes: dict[Vector, dict[str, Kind]] = {}
        for index, kind in enumerate(self.variant.parts):
            if not self.question.parts[index].needs_second:
                processes.setdefault(getattr(kind.bare, "flow", ()), {})[part_name(0, index)] = kind
        plots = {}
        for arrivals, parts in processes.items():
            last = list(parts)[-1]
            if arrivals:
                counts = scale(facts.shares(0), facts.population)
                plots[last] = plot_arrivals(facts.chain, counts, arrivals, facts.story.states)
            elif any(Start in kind.reads for kind in parts.values()):
                plots[last] = plot_states(facts.chain, facts.start, facts.story.states)
                if len(processes) > 1:
                    plots[last] = replace(plots[last], caption="Steps, n (no arrivals; dashed: the steady state)")
        return plots


def questions() -> tuple[Question, ...]:
    return built_in(EVERYTHING).questions


@cache
def by_skill() -> dict[str, list[Question]]:
    """Return the questions that have fresh numbers each time, by skill."""
    found: dict[str, list[Question]] = {}
    for question in questions():
        if not question.fixed:
            for skill in question.skills:
                found.setdefault(skill, []).append(question)
    return dict(sorted(found.items()))


@cache
def everything(language: str) -> Bank:
    return load_bank(built_in(EVERYTHING), language)


def _dealt(dealer: Dealer, record: SetQuestion, seed: str, usual: Tolerance) -> Exercise:
    _, draw = dealer.fresh().deal(Stream("practice", seed))
    assert draw is not None
    return Exercise(dealer.question, record, freeze(dealer.question, record, draw, usual))


@cache
def _prepared(position: int, language: str) -> tuple[Dealer, SetQuestion]:
    question = everything(language).questions[position]
    return Dealer(question), set_question(question)


def exercise(position: int, seed: str, language: str = SOURCE) -> Exercise:
    return _dealt(*_prepared(position, language), seed, built_in(EVERYTHING).tolerance)


def exercise_from(bank: Bank, question: Question, seed: str) -> Exercise:
    return _dealt(Dealer(question), set_question(question), seed, bank.tolerance)
