"""For each kind, a function named after it that works a part rightly, and then with each slip.

It is given the `sheet` and the `part`'s options. It yields the answer's form with the right answer, and then the name
of each slip with the answer that it leads to.
"""

from inspect import getmembers, isgeneratorfunction

from simulation.students import choices, eigen, matrices, own, paths, steady, stepping

STUDENTS = {
    name: function
    for module in (choices, eigen, matrices, own, paths, steady, stepping)
    for name, function in getmembers(module, isgeneratorfunction)
    if function.__module__ == module.__name__ and not name.startswith("_")
}
