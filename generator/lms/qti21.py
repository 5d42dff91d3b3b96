"""A QTI 2.1 package: an item for each variant, with all its parts, and a test that picks one for each question."""

from math import isqrt
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from chainmark.generator.lms import bounds
from chainmark.generator.lms.quiz import Quiz, QuizPart
from chainmark.generator.render import engine


def _responses(part: QuizPart) -> dict[str, object]:
    """Name a part's boxes, and list each whole way of filling them that earns the marks."""
    names = [f"R{part.letter.upper()}{index + 1}" for index in range(len(part.boxes))]
    ranges = [[bounds.ends(interval) for interval in box.intervals] for box in part.boxes]
    ways = [list(zip(names, ranges, strict=True))]
    if part.transposable:
        size = isqrt(len(names))
        ways.append([(name, ranges[index % size * size + index // size]) for index, name in enumerate(names)])
    keys = [bounds.decimal(box.key) for box in part.boxes]
    return {"part": part, "names": names, "keys": keys, "ways": ways, "choice": f"R{part.letter.upper()}"}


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
