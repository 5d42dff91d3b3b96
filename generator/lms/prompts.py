"""What a quiz tells a student about typing numbers.

An LMS reads a number by the rules of the student's own language, which the export cannot know: German Canvas takes
0.667 for 667, and English Moodle takes 0,25 for 25. So no sentence here names a separator or shows a decimal.
"""

from chainmark.grader.maths.tolerance import Tolerance
from chainmark.grader.shapes.numeric import Column, Numbers
from chainmark.grader.shapes.square import Square

SEPARATORS = (
    "In your answers, use the decimal mark that this site expects in your language, which may differ from the one in"
    " this question. Do not separate the thousands."
)
WHOLE_NUMBER = "Type a whole number, using digits only."
SHORT_DECIMALS = "Type each entry as a decimal."


def decimals(tolerance: Tolerance, *, several: bool) -> str:
    if several:
        return f"Type each entry as a decimal, {tolerance.wording}; not a fraction or a percentage."
    return f"Type a decimal, {tolerance.wording}; not a fraction or a percentage."


def only_entry(shape: Numbers, place: int) -> str:
    """Ask for the one box at this place, counting along the rows."""
    if isinstance(shape, Square):
        row, column = divmod(place, len(shape.states))
        source, target = (row, column) if shape.by_rows else (column, row)
        return f"Enter only the entry from {shape.states[source]} to {shape.states[target]}."
    if isinstance(shape, Column) and shape.labels[place]:
        return f"Enter only the entry for {shape.labels[place]}."
    return f"Enter only the entry in position {place + 1}."
