"""Chooses which of a bank's questions to set."""

from collections.abc import Sequence
from itertools import chain, zip_longest

from chainmark.generator.bank.model import DIFFICULTIES, SYLLABUSES, Bank, Question
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.errors import ChainmarkError, nearest


def _known(wanted: Sequence[str], valid: Sequence[str], what: str) -> list[str]:
    names = [name.lower().replace("-", " ").replace("_", " ").strip() for name in wanted]
    spelt = {name.replace("-", " ").replace("_", " "): name for name in valid}
    for name in names:
        if name not in spelt:
            raise ChainmarkError(f'no question in this bank has the {what} "{name}"; {nearest(name, valid)}')
    return [spelt[name] for name in names]


def _within(bank: Bank, syllabus: str | None) -> Sequence[Question]:
    if syllabus is None:
        return bank.questions
    if syllabus.lower() not in SYLLABUSES:
        raise ChainmarkError(f'"{syllabus}" is not a syllabus that Chainmark knows; use {", ".join(SYLLABUSES)}')
    return [question for question in bank.questions if question.in_syllabus]


def select(
    bank: Bank,
    seed: str,
    skills: Sequence[str] = (),
    difficulties: Sequence[str] = (),
    count: int | None = None,
    syllabus: str | None = None,
) -> list[Question]:
    """Return the matching questions in the bank's order. A `count` is spread over the skills and difficulties."""
    skills = _known(skills, list(dict.fromkeys(s for question in bank.questions for s in question.skills)), "skill")
    difficulties = _known(difficulties, DIFFICULTIES, "difficulty")
    groups: dict[tuple[str, str], list[Question]] = {}
    for question in _within(bank, syllabus):
        skill = next((skill for skill in question.skills if skill in skills or not skills), None)
        if skill and (question.difficulty in difficulties or not difficulties):
            groups.setdefault((skill, question.difficulty if difficulties else ""), []).append(question)
    matching = sum(map(len, groups.values()))
    if not matching or (count is not None and not 0 < count <= matching):
        raise ChainmarkError(
            f"{matching} of this bank's questions match, which is too few; ask for other or fewer ones"
        )
    rng = Stream(seed, "selection")
    in_turn = chain.from_iterable(zip_longest(*rng.shuffled([rng.shuffled(group) for group in groups.values()])))
    chosen = [question for question in in_turn if question][: count or bank.choose]
    return sorted(chosen, key=lambda question: question.position)
