"""What a quiz tells a student about typing numbers.

An LMS reads a number by the rules of the student's own language, which the export cannot know: German Canvas takes
0.667 for 667, and English Moodle takes 0,25 for 25. So no sentence here names a separator or shows a decimal.
"""

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.numeric import Column, Numbers
from chainmark.grader.shapes.square import Square
from chainmark.grader.text.accuracy import accuracy_of
from chainmark.grader.text.language import Language


def convention(language: Language, *, by_rows: bool) -> str:
    if by_rows:
        return language.phrase("In a transition matrix, each row holds the probabilities of moving from one state.")
    return language.phrase("In a transition matrix, each column holds the probabilities of moving from one state.")


def separators(language: Language) -> str:
    return language.phrase(
        "In your answers, use the decimal mark that this site expects in your language, which may differ from the one"
        " in this question. Do not separate the thousands."
    )


def whole_number(language: Language) -> str:
    return language.phrase("Type a whole number, using digits only.")


def short_decimals(language: Language) -> str:
    return language.phrase("Type each entry as a decimal.")


def decimals(tolerance: Tolerance, language: Language, *, several: bool) -> str:
    accuracy = accuracy_of(tolerance, language)
    if several:
        return language.phrase(
            "Type each entry as a decimal, {accuracy}; not a fraction or a percentage.", accuracy=accuracy
        )
    return language.phrase("Type a decimal, {accuracy}; not a fraction or a percentage.", accuracy=accuracy)


def percentages(tolerance: Tolerance, language: Language) -> str:
    return language.phrase(
        "Type a percentage without its % sign, {accuracy}.", accuracy=accuracy_of(tolerance, language)
    )


def only_entry(shape: Numbers, place: int, language: Language) -> str:
    """Ask for the one box at this place, counting along the rows."""
    if isinstance(shape, Square):
        row, column = (shape.states[index] for index in divmod(place, len(shape.states)))
        source, target = (row, column) if shape.by_rows else (column, row)
        return language.phrase("Enter only the entry from {source} to {target}.", source=source, target=target)
    if isinstance(shape, Column) and shape.labels[place]:
        return language.phrase("Enter only the entry for {label}.", label=shape.labels[place])
    return language.phrase("Enter only the entry in position {number}.", number=place + 1)
