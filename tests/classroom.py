"""A class of three who all have the robin's question, and the ways in which they hand in."""

from support import CLASS, ROBIN, bank, new, write, write_rows

import chainmark
from chainmark.intake.codes import HandIn, write_code

T, STEADY = "0.6 0.8; 0.4 0.2", "2/3; 1/3"
HEADER = ["student", "1a", "1b"]
ADA, BAO, CHIDI = CLASS
ZOE = "Zoë O'Marrow"


def set_work():
    write(
        "class.csv",
        f"name,id,email\n{ADA},0429,ada@example.org\n{BAO},0430,bao@example.org\nZoë O'Marrow,0431,zoe@example.org\n",
    )
    return new(bank(ROBIN + ", parts: [matrix, steady_state]"), "class.csv")


def mark(*rows, name="answers.csv", header=HEADER):
    return chainmark.mark("work", write_rows(name, [header, *rows]))


def code(assignment, place=0, /, **changes):
    who = assignment.students[place]
    fields = {
        "assignment": assignment.id,
        "student": who.label,
        "sheet": assignment.sheets[who.sheet].code,
        "answers": {"1a": T, "1b": STEADY},
    }
    return write_code(HandIn(**fields | changes))


def problems(marked):
    return [(problem.what, problem.who) for problem in marked.problems]


def standing(marked):
    """Return each student who has marks, with their total and whether it is final."""
    return {script.student.label: (script.earned, script.status) for script in marked.handed_in}


def queries(marked):
    return [(problem.what, problem.who) for problem in marked.problems if problem.open]
