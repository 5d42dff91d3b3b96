"""A QTI 2.1 package: an item for each variant, with all its parts, and a test that picks one for each question."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from markupsafe import Markup

from chainmark.generator.lms import bounds
from chainmark.generator.lms.quiz import Quiz, QuizPart
from chainmark.generator.lms.scoring import choice_scoring, number_scoring
from chainmark.generator.render import engine


def _responses(part: QuizPart) -> dict[str, object]:
    """Name a part's boxes, and give the rules that score them."""
    letter = part.letter.upper()
    choice, names = f"R{letter}", [f"R{letter}{index + 1}" for index in range(len(part.boxes))]
    rules, tallies = choice_scoring(part, choice) if part.pick else number_scoring(part, names)
    reasons = sorted({rule.verdict.reason for rule in rules} - {""})
    return {
        "part": part,
        "names": names,
        "keys": [bounds.decimal(box.key) for box in part.boxes],
        "choice": choice,
        "rules": [(Markup(test), earned, reason) for test, (earned, reason) in rules],
        "tallies": {name: list(map(Markup, tests)) for tests, name in tallies.items()},
        "mistake": f"MISTAKE_{letter}",
        "advice": {reason: engine.advice(reason, part.language, part.policy) for reason in reasons},
    }


def write(quiz: Quiz, path: Path) -> None:
    assignment = quiz.assignment
    sections = []
    with ZipFile(path, "w", ZIP_DEFLATED) as package:
        for question, record in enumerate(assignment.questions):
            files = []
            for item in quiz.items(question):
                quiz.tally(question, item, item.parts)
                picture = "".join(f"images/{item.code}.svg" for _ in item.diagrams)
                for diagram in item.diagrams:
                    package.writestr(picture, engine.svg(diagram, quiz.assignment.language))
                parts = [_responses(part) for part in item.parts]
                total = sum(part.marks for part in item.parts)
                xml = engine.render(
                    "qti",
                    "lms/qti-item.xml.j2",
                    language=quiz.assignment.language,
                    item=item,
                    title=record.title,
                    parts=parts,
                    picture=picture,
                    total=total,
                )
                package.writestr(f"{item.code}.xml", xml)
                files.append((item.code, picture))
            if files:
                sections.append((question + 1, files))
        values = {"ident": f"test_{assignment.id}", "title": assignment.title, "sections": sections}
        package.writestr(
            "test.xml", engine.render("qti", "lms/qti-test.xml.j2", language=quiz.assignment.language, **values)
        )
        package.writestr(
            "imsmanifest.xml",
            engine.render("qti", "lms/qti-manifest.xml.j2", language=quiz.assignment.language, **values),
        )
