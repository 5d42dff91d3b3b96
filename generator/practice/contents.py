"""What a practice page knows before it shows any exercise: its skills, its questions and its words."""

from collections.abc import Sequence

from msgspec import Struct

from chainmark.generator.bank.model import DIFFICULTIES, Bank, Question
from chainmark.generator.issue.assignment import part_name
from chainmark.generator.issue.issuing import identifier
from chainmark.generator.render.engine import reasons
from chainmark.generator.render.views import accuracy_rule, convention
from chainmark.grader.parts.own_mistakes import MAX_MISTAKES, own_reason
from chainmark.grader.text.document import plain
from chainmark.grader.text.language import Language, message

SKILLS = {
    "transition matrices": message("Transition matrices"),
    "transition diagrams": message("Transition diagrams"),
    "future states": message("Future states"),
    "paths": message("Paths"),
    "steady states": message("Steady states"),
    "modelling": message("Modelling"),
    "explaining": message("Explaining"),
    "unknown probabilities": message("Unknown probabilities"),
    "eigenvalues": message("Eigenvalues"),
    "classifying chains": message("Classifying chains"),
    "populations with arrivals": message("Populations with arrivals"),
    "absorbing chains": message("Absorbing chains"),
}
"""Those of the kinds, in the order in which they are usually learnt. An author's own come after them."""
_SEND_TO_THE_SOLUTION = ("wrong", "several_slips", *map(own_reason, range(MAX_MISTAKES)))
"""Their usual advice would cost a student the try that they have left."""

# No teacher sees a practice answer, so one that would go to review keeps its usual advice only if that says how to
# retype it. Any other reason, including one added later, is worded here.
_RETYPE = (
    "not_a_number", "unevaluated", "two_answers", "percent_without_sign", "ambiguous_commas", "ragged_matrix",
    "empty_entry", "unknown_labels", "unnamed_matrices", "not_an_option", "not_a_formula", "not_equations",
    "rounded_algebra", "too_long", "extra_words", "not_the_unknown", "recurring_or_product", "spreadsheet_error",
    "not_a_percentage", "brackets_left_out", "solution_for_equations",
)  # fmt: skip
_INSTEAD_OF_REVIEW = {
    "follows_from_far_off": message(
        "This follows from your earlier answer, but that is far from right. Correct it first."
    ),
    "follows_from_review": message(
        "This may follow from your earlier answer, which was not marked. Correct that first."
    ),
    "names_another_state": message("This names a state other than the one that was asked about. Check which it is."),
    "letters_in_other_order": message("This is right only with the letters swapped. Use them as the question does."),
    "convention_unknown": message("This is right only for the transposed matrix. Check which way round it should be."),
    "opposite_sign": message("This has the right size and the opposite sign. Check whether it is a rise or a fall."),
    "looks_like_date": message("This reads as a date. Give a number, such as 1/4."),
    "rounded_otherwise": message("This is close. Check how the answer should be rounded."),
}


class Practised(Struct, frozen=True):
    position: int
    difficulty: int
    skills: dict[str, list[str]]
    """The parts that show each."""
    advice: dict[str, dict[str, str]]
    """The author's own, by part and by reason."""


class PracticeContents(Struct, frozen=True):
    id: str
    """Progress is kept under it. It stays the same when a page of this title is made again."""
    edition: str
    """An unfinished exercise is resumed only in the edition that set it."""
    variants: int
    skills: list[tuple[str, str]]
    """Each with the name that a student reads."""
    questions: list[Practised]
    rubric: str
    advice: dict[str, str]
    retype: dict[str, str]
    unsure: dict[str, str]
    words: dict[str, str]


def _practised(question: Question) -> Practised:
    parts = {part_name(0, index): part for index, part in enumerate(question.parts)}
    skills = {}
    for skill in question.skills:
        skills[skill] = [name for name, part in parts.items() if part.kind.skill == skill] or list(parts)
    advice = {
        name: {own_reason(place): words for place, words in enumerate(part.policy.advice) if words}
        for name, part in parts.items()
    }
    return Practised(question.position, DIFFICULTIES.index(question.difficulty), skills, advice)


def _skills(questions: Sequence[Question], language: Language) -> list[tuple[str, str]]:
    found = dict.fromkeys(skill for question in questions for skill in question.skills)
    usual = [(skill, language.lookup(name)) for skill, name in SKILLS.items() if skill in found]
    return usual + [(skill, skill[:1].upper() + skill[1:]) for skill in found if skill not in SKILLS]


def _words(language: Language) -> dict[str, str]:
    english = {
        "blank": message("Not answered yet."),
        "unmarked": message("Not marked."),
        "uncertain": message(
            "This cannot be marked as it stands. Check your earlier answers, and give only what is asked."
        ),
        "gaps": message("Some boxes are empty. Fill in every one, also with any zeros."),
        "oneMore": message("You have one more try."),
        "notCounted": message("It does not count towards the skill this time."),
        "starting": message("The marker is starting…"),
        "failed": message("The marker is not working. Reload the page, or try a newer browser."),
        "unsaved": message("This browser is not saving your progress."),
        "tally": message("Done: {done}. Fully right: {right}."),
        "mastered": message("Mastered"),
        "overall": message("Skills mastered: {mastered} of {skills}."),
        "forget": message("Forget all your progress?"),
        "selfRight": message("You marked this as right."),
        "selfWrong": message("You marked this as not right."),
    }
    return {name: language.lookup(english[name]) for name in english}


def contents(bank: Bank, questions: Sequence[Question], variants: int, edition: str) -> PracticeContents:
    language = bank.language
    advice = {reason: language.lookup(wording["advice"]) for reason, wording in reasons().items()}
    return PracticeContents(
        id=identifier(bank.title),
        edition=identifier(edition),
        variants=variants,
        skills=_skills(questions, language),
        questions=list(map(_practised, questions)),
        rubric=" ".join(
            map(plain, (accuracy_rule(bank.tolerance, language), convention(language, by_rows=bank.by_rows)))
        ),
        advice=advice | dict.fromkeys(_SEND_TO_THE_SOLUTION, language.phrase("This is not right.")),
        retype={reason: advice[reason] for reason in _RETYPE},
        unsure={reason: language.lookup(english) for reason, english in _INSTEAD_OF_REVIEW.items()},
        words=_words(language),
    )
