"""What a markscheme says only once: each part's points, what to accept, and what the common slips earn."""

from string import ascii_lowercase

from msgspec import Struct

from chainmark.generator.issue.assignment import Assignment, SetQuestion, Variant, wording_of
from chainmark.generator.render.slip_names import SLIP_NAMES, slip_name
from chainmark.generator.render.solution import PointView, line_of
from chainmark.grader.marking.marks import Policy
from chainmark.grader.marking.markscheme import CLOSE, INACCURACIES, ONLY_ZEROS_AND_ONES
from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.parts.facts import Facts
from chainmark.grader.parts.kind import Kind
from chainmark.grader.parts.scheme import MarkingPoint, spread
from chainmark.grader.shapes.algebraic import Algebra
from chainmark.grader.shapes.chosen import Choice
from chainmark.grader.shapes.eigen import Direction, Factors, Unordered
from chainmark.grader.shapes.numeric import Numbers, Scalar
from chainmark.grader.shapes.shape import Grade, Shape
from chainmark.grader.shapes.teacher_marked import Drawing, TeacherMarked
from chainmark.grader.text.accuracy import accuracy_of
from chainmark.grader.text.document import Paragraph
from chainmark.grader.text.language import Language

_VARIANTS_TRIED = 4  # for slips, some of which only some numbers allow


class SlipAward(Struct, frozen=True):
    points: str
    """As an examiner writes them: M1 A0."""
    slips: str


class PartGuide(Struct, frozen=True):
    letter: str
    marks: int
    task: Paragraph
    points: tuple[PointView, ...]
    accept: str
    awards: tuple[SlipAward, ...]


def _accuracy(tolerance: Tolerance, language: Language) -> str:
    if tolerance.rule == "exact":
        return language.phrase("The answer must be exact.")
    return language.phrase("Accept an answer given exactly or {accuracy}.", accuracy=accuracy_of(tolerance, language))


def general_rules(assignment: Assignment) -> str:
    """Say what holds for every part."""
    language = assignment.language
    sentences = [language.phrase("These rules hold unless a part says otherwise.")]
    sentences.append(_accuracy(assignment.tolerance, language))
    if any(CLOSE in dict(policy.credits) for question in assignment.questions for policy in question.policies):
        sentences.append(language.phrase("Too few figures or careless rounding loses only the last A mark."))
    sentences.append(language.phrase("One wrong entry among several loses one mark."))
    sentences.append(language.phrase("Right work that follows from an earlier wrong answer earns full marks."))
    if all(policy.accept_transpose for question in assignment.questions for policy in question.policies):
        sentences.append(language.phrase("Accept rows in place of columns, or the reverse, if used consistently."))
    return " ".join(sentences)


def _task(wordings: list[Paragraph], language: Language) -> Paragraph:
    if len(set(wordings)) == 1:
        return wordings[0]
    return language.say("For example: {task}", task=wordings[0])


def _line(point: MarkingPoint, record: SetQuestion, variants: list[Variant], index: int) -> Paragraph:
    examples = variants if point.blanks else variants[:1]
    lines = [line_of(point, variant.parts[index], record.facts(variant)) for variant in examples]
    return _task(lines, record.stories[0].language)


def _accept_numbers(shape: Numbers, tolerance: Tolerance, usual: Tolerance, language: Language) -> str:
    if shape.unit == "whole":
        return ""
    sentences = []
    if tolerance != usual:
        sentences.append(_accuracy(tolerance, language))
    if shape.unit == "count" and tolerance.rule != "exact":
        sentences.append(language.phrase("Also accept the nearest whole number."))
    if isinstance(shape, Unordered):
        sentences.append(language.phrase("Accept any order."))
    return " ".join(sentences)


def _accept(shape: Shape, tolerance: Tolerance, usual: Tolerance, language: Language) -> str:
    match shape:
        case Drawing():
            return language.phrase("The table gives the transition matrix. Accept any layout of its diagram.")
        case Direction(whole=True):
            return language.phrase("Accept any non-zero multiple in whole numbers. Any other multiple loses one mark.")
        case Direction():
            return language.phrase("Accept any non-zero multiple.")
        case Factors():
            return language.phrase("Accept any multiples of the eigenvectors, in any order that matches D.")
        case Algebra():
            return language.phrase("Accept any equivalent form.")
        case Numbers():
            return _accept_numbers(shape, tolerance, usual, language)
    return ""


def _plainly_wrong(kind: Kind, facts: Facts, tolerance: Tolerance) -> list[str]:
    """Name the slips whose answers earn nothing for being near the key."""
    shape, key = kind.shape(facts), kind.solve(facts)
    return [name for name, slip in kind.slips(facts) if shape.compare(slip, key, tolerance).grade is Grade.WRONG]


def _can_arise(reason: str, kind: Kind, shape: Shape, variant: Variant) -> bool:
    counted = isinstance(shape, Numbers) and shape.unit == "count"
    if reason == "probability_for_count":
        return counted
    if reason == "count_for_probability":
        return not counted and variant.population > 0
    if reason in ("flow_misapplied", "departures_added") or reason.startswith("arrivals_"):
        return bool(getattr(kind.bare, "departures", ())) != reason.startswith("arrivals_")
    if reason == "wrong_entry":
        return isinstance(shape, Scalar)
    if reason == "absorbing_loop_left_out":
        return any(row[place] == 1 for place, row in enumerate(variant.T))
    return True


def _worth_of_slips(record: SetQuestion, variants: list[Variant], index: int) -> dict[str, int]:
    policy, facts = record.policies[index], record.facts(variants[0])
    shape = variants[0].parts[index].shape(facts)
    if isinstance(shape, Choice | TeacherMarked):
        return {}
    worth = {name: marks for name, marks in policy.credits if name not in (*INACCURACIES, ONLY_ZEROS_AND_ONES)}
    if (kind := variants[0].parts[index]).bare.worded_by_author:  # which slips can be made depends on the expression
        made = dict([*kind.slips(facts), *kind.near_misses(facts, policy.tolerance)])
        worth = {name: marks for name, marks in worth.items() if name in made}
    for variant in variants[:_VARIANTS_TRIED]:
        for name in _plainly_wrong(variant.parts[index], record.facts(variant), policy.tolerance):
            if name in SLIP_NAMES:
                worth.setdefault(name, 0)
    return {name: marks for name, marks in worth.items() if _can_arise(name, kind, shape, variants[0])}


def _awards(worth: dict[str, int], policy: Policy, language: Language) -> tuple[SlipAward, ...]:
    if not any(worth.values()):
        return ()
    awards = []
    for marks in sorted(set(worth.values()), reverse=True):
        shares = zip(policy.points, spread(marks, policy.points), strict=True)
        names = [slip_name(name, language, policy) for name, earned in worth.items() if earned == marks]
        awards.append(SlipAward(" ".join(f"{point.code}{share:g}" for point, share in shares), " ".join(names)))
    return tuple(awards)


def part_guides(record: SetQuestion, variants: list[Variant], usual: Tolerance) -> list[PartGuide]:
    """Describe each part of a question, of which these variants were set. `usual` is the sheet's own tolerance."""
    facts = record.facts(variants[0])
    language = facts.story.language
    guides = []
    tasks = zip(*([prompt[0] for prompt in wording_of(variant).prompts] for variant in variants), strict=True)
    for index, (kind, policy, wordings) in enumerate(zip(variants[0].parts, record.policies, tasks, strict=True)):
        points = tuple(PointView(p.label, p.marks, _line(p, record, variants, index), None) for p in policy.points)
        accept = _accept(kind.shape(facts), policy.tolerance, usual, language)
        awards = _awards(_worth_of_slips(record, variants, index), policy, language)
        task = _task([each for each in wordings if isinstance(each, Paragraph)], language)
        guides.append(PartGuide(ascii_lowercase[index], policy.marks, task, points, accept, awards))
    return guides
