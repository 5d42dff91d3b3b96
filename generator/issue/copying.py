"""Finds answers that a student could get without work: from a classmate's sheet, or from further down their own."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from string import ascii_lowercase

from msgspec.structs import replace

from chainmark.generator.bank.model import Question
from chainmark.generator.variants.vet import Candidate
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.text.document import Options

_NEARLY_ALL = 0.85


def _right_option(question: Question, draw: Candidate, place: int) -> Hashable:
    """Return what the right option says. Shuffling the options, or drawing another name, does not change that."""
    kind, facts = draw.parts[place], replace(draw.stated, story=question.stories[0])
    key, last = kind.solve(facts), kind.prompt(facts)[-1]
    return last.items[key[0]][1] if isinstance(last, Options) else tuple(key)


def predictable_choices(question: Question, draws: Sequence[Candidate]) -> Iterator[str]:
    """Yield each choice that has one answer in nearly all of these different draws."""
    if len(draws) < 2:
        return
    for place, kind in enumerate(draws[0].parts):
        if not isinstance(kind.shape(draws[0].stated), Choice):
            continue
        most = max(Counter(_right_option(question, draw, place) for draw in draws).values())
        if most >= _NEARLY_ALL * len(draws):
            share = "every sheet" if most == len(draws) else f"{100 * most // len(draws)}% of sheets"
            letter = ascii_lowercase[place]
            yield f"part ({letter}) has the same answer on {share}; vary the chain, or ask something else"


def _shown_to_classmates(draw: Candidate, place: int, classmates: Sequence[Candidate]) -> bool:
    """Whether the part hides an entry that is the same for everyone, and that some other sheet prints."""
    for to, source in draw.parts[place].masks(draw.stated):
        same = all(other.facts.chain.T[to][source] == draw.facts.chain.T[to][source] for other in classmates)
        if same and any((to, source) not in other.parts[place].masks(other.stated) for other in classmates):
            return True
    return False


def uncovered(question: Question, draw: Candidate, classmates: Sequence[Candidate]) -> Iterator[str]:
    """Yield each way in which an entry that a part hides is printed after all."""
    second = draw.facts.second
    for place, kind in enumerate(draw.parts):
        if not (masks := kind.masks(draw.stated)):
            continue
        hidden = f"what part ({ascii_lowercase[place]}) hides"
        if _shown_to_classmates(draw, place, classmates):
            yield f"classmates' sheets print {hidden}, because those probabilities are fixed"
        for letter, other, plan in zip(ascii_lowercase, draw.parts, question.parts, strict=False):
            if other.bare.prints == "matrix" and not plan.on_second:
                yield f"part ({letter}) prints {hidden}"
        in_full = question.second is not None and question.second.given in ("matrix", "table")
        if second and in_full and any(source in second.kept for _, source in masks):
            yield f"the second matrix prints {hidden}"
