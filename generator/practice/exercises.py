"""An exercise is one variant of a question, dealt apart from any assignment, with all that a screen shows of it."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Raw, Struct
from msgspec.structs import replace

from chainmark.generator.bank.model import Bank, Question
from chainmark.generator.issue.assignment import SetQuestion, Variant, encode, part_name
from chainmark.generator.issue.issuing import freeze, set_question
from chainmark.generator.render import engine
from chainmark.generator.render.plot import Plot, plot_arrivals, plot_states
from chainmark.generator.render.solution import method_hint
from chainmark.generator.render.views import QuestionView, question_view
from chainmark.generator.variants.apart import is_off_the_grid, on_finer_grids
from chainmark.generator.variants.deal import Dealer
from chainmark.generator.variants.randomness import Stream
from chainmark.generator.variants.vet import Candidate
from chainmark.grader.errors import ChainmarkError
from chainmark.grader.maths.numbers import Vector, scale
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.known import Start
from chainmark.grader.shapes.teacher_marked import TeacherMarked

_RARITY = 20
"""Where exercises must come from the variants that assignments get, they are at most one in this many."""


class OnScreen(Struct, frozen=True):
    question: str
    solutions: list[str]
    """Like the question, each part's is HTML."""
    marking: str
    """What `marker.mark_exercise` takes."""


class Exercise(Struct, frozen=True):
    question: Question
    record: SetQuestion
    variant: Variant

    def view(self, *, solved: bool) -> QuestionView:
        return question_view(1, self.record, self.variant, solved=solved)

    def _plots(self) -> dict[str, Plot]:
        """Plot sₙ for the parts that follow the chain from its start, by the name of the part that each plot follows.

        A part with arrivals supposes a different process from the rest, so it has a plot of its own.
        """
        facts = self.record.facts(self.variant)
        states, language = facts.story.states, facts.story.language
        processes: dict[Vector, dict[str, Kind]] = {}
        for index, kind in enumerate(self.variant.parts):
            if not self.question.parts[index].needs_second and not self.question.letters:
                processes.setdefault(getattr(kind.bare, "flow", ()), {})[part_name(0, index)] = kind
        plots = {}
        for arrivals, parts in processes.items():
            last = list(parts)[-1]
            if arrivals:
                counts = scale(facts.shares(0), facts.population)
                plots[last] = plot_arrivals(facts.chain, counts, arrivals, states, language)
            elif any(Start in kind.reads for kind in parts.values()):
                plots[last] = plot_states(facts.chain, facts.start, states, language)
                if len(processes) > 1:
                    caption = language.phrase("Steps, n (no arrivals; dashed: the steady state)")
                    plots[last] = replace(plots[last], caption=caption)
        return plots

    def marking(self) -> str:
        variant = replace(self.variant, story=0, wording=Raw(b"null"))
        return encode(
            replace(self.record, stories=(self.record.stories[self.variant.story],), variants=[variant])
        ).decode()

    def on_screen(self) -> OnScreen:
        facts, view, plots = self.record.facts(self.variant), self.view(solved=True), self._plots()
        kinds = dict(zip((part.name for part in view.parts), self.variant.parts, strict=True))
        hints = {name: method_hint(kind, facts) for name, kind in kinds.items()}
        compared = {name for name, kind in kinds.items() if isinstance(kind.shape(facts), TeacherMarked)}

        def render(template: str, **values: object) -> str:
            return engine.render("html", f"practice/{template}.html.j2", language=facts.story.language, **values)

        return OnScreen(
            render("exercise", view=view, hints=hints, compared=compared),
            [render("worked", part=part, plot=plots.get(part.name)) for part in view.parts],
            self.marking(),
        )


def _draws(dealer: Dealer) -> Iterator[Candidate]:
    """Yield variants that all differ, until there are no more."""
    rng = Stream("practice", dealer.question.title)
    while draw := dealer.deal(rng)[1]:
        yield draw


class Supply:
    """Deals the exercises of one question. Its random stream is never that of an assignment, whatever the seed."""

    def __init__(self, bank: Bank, question: Question) -> None:
        self._question, self._tolerance = question, bank.tolerance
        self._dealer, self._record = Dealer(question), set_question(question)

    def _exercise(self, draw: Candidate) -> Exercise:
        return Exercise(self._question, self._record, freeze(self._question, self._record, draw, self._tolerance))

    def one(self, seed: str) -> Exercise:
        _, draw = self._dealer.fresh().deal(Stream("practice", seed))
        assert draw is not None
        return self._exercise(draw)

    def _off_the_grid(self, count: int) -> list[Candidate]:
        for finer in on_finer_grids(self._question):
            tried = islice(_draws(Dealer(finer, excused=self._dealer.excused)), _RARITY * count)
            with suppress(ChainmarkError):  # no draw on this grid is fair
                found = list(islice((each for each in tried if is_off_the_grid(self._question, each.facts)), count))
                if len(found) == count:
                    return found
        return []

    def _few_of_many(self, count: int) -> list[Candidate]:
        found = list(islice(_draws(self._dealer.fresh()), _RARITY * count))
        return found[-count:] if len(found) == _RARITY * count else []

    def apart(self, count: int) -> list[Exercise]:
        """Return different exercises that no assignment has, or that one seldom has, or else none at all."""
        if self._question.fixed:
            return []
        return list(map(self._exercise, self._off_the_grid(count) or self._few_of_many(count)))
