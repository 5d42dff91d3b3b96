"""The demo: a made-up class, whose sheets are really dealt and whose answers are really marked."""

from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from chainmark.api import adding, assessing, reprinting, setting
from chainmark.api.deciding import Desk, Verdict
from chainmark.generator.bank.library import built_in
from chainmark.generator.bank.load import parse_bank
from chainmark.generator.issue.assignment import Assignment, Student, part_name
from chainmark.generator.variants.randomness import Stream
from chainmark.grader.errors import Unanswerable
from chainmark.grader.maths.numbers import round_at, transpose
from chainmark.grader.parts.known import NOTHING, TransitionMatrix
from chainmark.grader.shapes.numeric import Numbers
from chainmark.grader.shapes.square import Square
from chainmark.intake.codes import HandIn, write_code
from chainmark.intake.scans.feeding import can_read_scans
from chainmark.results.classwork import Marked
from chainmark.tables.spreadsheets import write_csv

_BANK = "exam-short"
# Each made-up student, with the percentage of parts in which they slip.
_CLASS = {
    "Ada Example": 0, "Bao Sample": 10, "Chidi Madeup": 30, "Dara Pretend": 15, "Elif Fictive": 45, "Finn Notreal": 20,
    "Gita Imagined": 5, "Hugo Invented": 60, "Inès Supposée": 25, "Jun Placeholder": 35, "Kofi Standin": 10,
    "Lena Absent": 0,
}  # fmt: skip
_LATE = "Milo Latecomer"
_ON_PAPER = ("Bao Sample", "Kofi Standin", _LATE)
_INBOX = "simulated-answers"
_SCAN = "simulated-scan.pdf"


def _answers(assignment: Assignment, student: Student, slipping: int) -> Iterator[tuple[str, str]]:
    """Work through a sheet, slipping now and then, and going on from each slip as a student would."""
    rng = Stream("demo", student.name)
    by_rows = rng.below(3) == 0
    for question, (record, place) in enumerate(
        zip(assignment.questions, assignment.sheets[student.sheet].variants, strict=True)
    ):
        variant = record.variants[place]
        given = record.facts(variant)
        own = NOTHING
        for index, (kind, policy) in enumerate(zip(variant.parts, record.policies, strict=True)):
            facts, shape = given.believing(own), kind.shape(given)
            try:
                value = kind.solve(facts)
                slips = [slip for _, slip in kind.slips(facts)]
            except Unanswerable:
                yield part_name(question, index), ""
                continue
            if slips and rng.below(100) < slipping:
                value = rng.choice(slips)
            if isinstance(shape, Numbers) and policy.tolerance.rounds:
                value = shape.each(lambda x, policy=policy: round_at(x, policy.tolerance.place(x)), value)  # type: ignore[misc]
            own |= kind.teaches(value, given).only(lambda fact: isinstance(fact, TransitionMatrix))
            written = transpose(value) if by_rows and isinstance(shape, Square) else value
            yield part_name(question, index), shape.write(written, policy.tolerance)


def _hand_in(folder: Path, assignment: Assignment) -> None:
    """Write what the class hands in: a scan, some files from the answer page, and a table that the teacher typed."""
    inbox = folder / _INBOX
    inbox.mkdir()
    *present, _, late = assignment.students
    scripts = {
        student: dict(_answers(assignment, student, _CLASS.get(student.name, 20))) for student in (*present, late)
    }
    first, second, third, *_ = list(scripts)[2:]
    scripts[first]["2b"] = "0.35 or 0.53"
    scripts[second]["2c"] = "2-Sep"
    scripts[third]["1c"] = scripts[present[0]]["1c"]
    if can_read_scans():
        from chainmark.simulated.demo_scripts import scan_scripts

        on_paper = {student: scripts.pop(student) for student in assignment.students if student.name in _ON_PAPER}
        scan_scripts(folder, assignment, on_paper, inbox / _SCAN)
    typed = list(scripts.items())[:7]
    rows = [[student.name, *answers.values()] for student, answers in typed]
    write_csv(inbox / "typed.csv", [["student", *assignment.part_names()], *rows, ["Nobody Known", *rows[1][1:]]])
    for student, answers in list(scripts.items())[7:]:
        code = write_code(HandIn(assignment.id, student.label, assignment.sheets[student.sheet].code, answers))
        (inbox / f"{student.name.split()[0]}.txt").write_text(code + "\n", encoding="utf-8")


def _teachers_marks(marked: Marked) -> list[Verdict]:
    """Mark one typed answer, and accept what is suggested for one script on paper. The rest is left to try."""
    verdicts = [Verdict("Chidi Madeup", "2b", 0, comment="Two answers earn nothing, even if one is right.")]
    for script, part in marked.queue:
        if script.student.name == _LATE and part.mark.suggested is not None:
            verdicts.append(Verdict(script.student.label, part.name, part.mark.suggested))
    return verdicts


def _note_on_paper() -> str:
    if can_read_scans():
        return f"{len(_ON_PAPER)} scripts are simulated handwriting, really read from {_INBOX}/{_SCAN}."
    return 'To see scripts on paper marked too, run pip install ".[paper]" in Chainmark\'s folder.'


def demo(out: str | Path | None = None) -> tuple[Path, Marked]:
    """Set, extend, mend and mark an assignment for a simulated class. Return its folder and its marks."""
    names = chain(["chainmark-demo"], (f"chainmark-demo-{n}" for n in count(2)))
    folder = Path(out or next(name for name in names if not Path(name).exists()))
    text = built_in(_BANK).text.replace("short questions", "demo with a simulated class", 1)
    setting.new(
        parse_bank(text.replace("Markov", "Markvo", 1), _BANK),
        folder,
        students=list(_CLASS),
        seed="demo",
        formats=["html"],
    )
    assignment = adding.add(folder, [_LATE]).assignment
    reprinting.render(folder, parse_bank(text, _BANK), formats=["pdf", "latex"])
    _hand_in(folder, assignment)
    marked = assessing.mark(folder, folder / _INBOX, feedback=())
    marked = Desk(folder).decide(_teachers_marks(marked))
    marked.notes += [f"{_LATE} was added late, a typo in the title was mended, and the teacher gave some marks."]
    marked.notes.append(_note_on_paper())
    return folder, marked
