"""Notes on wording that is valid, but will not read as its author meant."""

from collections.abc import Iterator, Sequence

from chainmark.generator.bank.model import Question
from chainmark.generator.bank.sentences import unfilled_call
from chainmark.grader.text.grammars import GRAMMARS
from chainmark.grader.text.language import SOURCE
from chainmark.grader.text.story import Story


def _seems_foreign(story: Story) -> bool:
    """Whether wording that is taken for English has a third form of a phrase, or another language's article."""
    if any("|" in phrase for phrase in story.plural_phrases):
        return True
    others = [grammar for grammar in GRAMMARS.values() if grammar.code != SOURCE]
    return any(grammar.noun(story.subject) != story.subject for grammar in others)


def _lacks_forms(story: Story) -> bool:
    return not all(story.subjunctives)


def brace_notes(questions: Sequence[Question]) -> Iterator[str]:
    for question in questions:
        unfilled = [unfilled_call(opening.text) for opening in question.openings.values() if not opening.blanks]
        if braces := next(filter(None, unfilled), None):
            yield (
                f"Question {question.position + 1} prints {braces} as it stands. To have it filled in, add"
                ' "given: text" or "let:" to the question.'
            )


def wording_notes(questions: Sequence[Sequence[Story]]) -> Iterator[str]:
    """Yield what the author should know, given the settings of each question."""
    if questions[0][0].language_code == SOURCE:
        if any(_seems_foreign(story) for stories in questions for story in stories):
            yield (
                "The bank's wording does not seem to be English, but the sentences around it are. Begin the bank with"
                ' "language: es" or "language: fr".'
            )
        return
    lacking = [str(number) for number, stories in enumerate(questions, start=1) if any(map(_lacks_forms, stories))]
    if lacking:
        yield (
            'For the most natural sentences, give each phrase as "singular | plural | subjunctive". Forms are missing'
            f" in question {', '.join(lacking)}."
        )
