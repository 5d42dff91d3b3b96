"""Finds the same student on the lists of several assignments, and never joins two on a guess."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.roster.names import fold, loose, without_number

_Spelling = Callable[[str], str]
_SPELLINGS: tuple[_Spelling, ...] = (fold, loose)
"""Names are compared as they are written, and then without accents or the order of their words."""


class Roll(Struct, frozen=True):
    """Who was set an assignment, each by their first sitting."""

    assignment: Assignment
    students: Sequence[Student]


class Person(Struct, eq=False):
    listed: dict[int, Student]
    """How they appear on each roll that has them, by its place."""

    @property
    def latest(self) -> Student:
        return self.listed[max(self.listed)]

    def known(self, what: str) -> set[str]:
        """Return every "id" or "email" that they have had."""
        return {fold(getattr(student, what)) for student in self.listed.values()} - {""}

    def names(self, spelling: _Spelling) -> set[str]:
        """Return their names, past and present. An old "Sam Lee (2)" names nobody in particular."""
        found = {student.name for student in self.listed.values()}
        for student in self.listed.values():
            found.update(label for label in student.former if label == without_number(label))
        return set(map(spelling, found))

    def identifiers(self) -> set[tuple[str, str]]:
        return {(what, value) for what in ("id", "email") for value in self.known(what)}


def mostly_shared(first: Iterable[Student], second: Iterable[Student]) -> bool:
    """Whether more than half of the shorter list is on the other."""
    ours, theirs = ({loose(student.name) for student in students} for students in (first, second))
    return 2 * len(ours & theirs) > min(len(ours), len(theirs))


def _contradict(first: Person, second: Person) -> bool:
    pairs = [(first.known(what), second.known(what)) for what in ("id", "email")]
    return any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in pairs)


def _confirmed(first: Person, second: Person) -> bool:
    """Whether two who share an id or an email are one. Two lists may each number their students from 1."""
    ours, theirs = first.names(loose), second.names(loose)
    if _contradict(first, second):
        return not ours.isdisjoint(theirs)
    if first.known("email") & second.known("email"):
        return True
    return not set(" ".join(ours).split()).isdisjoint(" ".join(theirs).split())


def _shared_names(rolls: Sequence[Roll], spelling: _Spelling) -> set[str]:
    """Return the names that more than one person is known to have."""
    shared: set[str] = set()
    keys: dict[tuple[str, str], set[str]] = {}
    for roll in rolls:
        counts: Counter[str] = Counter()
        for student in roll.students:
            person = Person({0: student})
            counts.update(person.names(spelling))
            for what, value in person.identifiers():
                keys.setdefault((spelling(student.name), what), set()).add(value)
            if student.label != student.name and without_number(student.label) == student.name:
                shared.add(spelling(student.name))  # their namesake may be on no roll here
        shared.update(name for name, count in counts.items() if count > 1)
    return shared | {name for (name, _), values in keys.items() if len(values) > 1}


class _Matcher:
    def __init__(self, rolls: Sequence[Roll]) -> None:
        self.people: list[Person] = []
        self._rolls = rolls
        self._shared = {spelling: _shared_names(rolls, spelling) for spelling in _SPELLINGS}
        self._place = 0
        self._new: list[Person] = []

    def add(self, place: int) -> None:
        self._place = place
        self._new = [Person({place: student}) for student in self._rolls[place].students]
        self._join_by(self._labels_in_the_source, lambda old, new: not _contradict(old, new))
        self._join_by(Person.identifiers, _confirmed)
        for spelling in _SPELLINGS:
            self._join_by_name(spelling)
        self.people += self._new

    def _labels_in_the_source(self, person: Person) -> set[str]:
        """A follow-up keeps the labels of the assignment that it was made from, so they tell even namesakes apart."""
        source = self._rolls[self._place].assignment.follows
        found: set[str] = set()
        for place, student in person.listed.items():
            if place == self._place or self._rolls[place].assignment.id == source:
                found.update((student.label, *student.former))
        return found

    def _join_by_name(self, spelling: _Spelling) -> None:
        here = self._rolls[self._place]
        other_classes = {place for place, roll in enumerate(self._rolls[: self._place]) if _other_class(roll, here)}
        self._join_by(
            lambda person: person.names(spelling) - self._shared[spelling],
            lambda old, new: not _contradict(old, new) and not old.listed.keys() <= other_classes,
        )

    def _join_by(self, keys: Callable[[Person], Iterable[object]], agree: Callable[[Person, Person], bool]) -> None:
        """Join each newcomer to an earlier person with whom they share a key, if neither has another candidate."""
        holders: dict[object, list[Person]] = {}
        for old in self.people:
            if self._place not in old.listed:
                for key in keys(old):
                    holders.setdefault(key, []).append(old)
        candidates = {
            new: {old for key in keys(new) for old in holders.get(key, ()) if agree(old, new)} for new in self._new
        }
        claims = Counter(old for some in candidates.values() for old in some)
        self._new = []
        for new, some in candidates.items():
            if [claims[old] for old in some] == [1]:
                some.pop().listed.update(new.listed)
            else:
                self._new.append(new)


def _other_class(first: Roll, second: Roll) -> bool:
    """Whether two rolls are of different classes, and not of one that has been given a new name."""
    names = {fold(first.assignment.group), fold(second.assignment.group)}
    return len(names) == 2 and "" not in names and not mostly_shared(first.students, second.students)


def people_on(rolls: Sequence[Roll]) -> list[Person]:
    """Return everyone on these rolls, which are oldest first, in the order of the lists with namesakes together."""
    matcher = _Matcher(rolls)
    for place in range(len(rolls)):
        matcher.add(place)
    return [person for namesakes in _by_name(matcher.people) for person in namesakes]


def _by_name(people: Iterable[Person]) -> list[list[Person]]:
    groups: dict[str, list[Person]] = {}
    for person in people:
        groups.setdefault(loose(person.latest.name), []).append(person)
    return list(groups.values())


def doubts(people: Sequence[Person]) -> Iterator[str]:
    """Say who might be on more than one row. Those who are on the same rolls are surely different people."""
    for namesakes in _by_name(people):
        if _never_together(namesakes):
            yield (
                f"{namesakes[0].latest.name} has {len(namesakes)} rows, because the class lists do not show for"
                " certain which are the same person. Give namesakes an id or an email, or names that differ."
            )
    holders: dict[tuple[str, str], list[Person]] = {}
    for person in people:
        for key in sorted(person.identifiers()):
            holders.setdefault(key, []).append(person)
    clashes = [sharers for sharers in holders.values() if _never_together(sharers)]
    if clashes:
        example = " and ".join(person.latest.label for person in clashes[0][:2])
        yield f"Students who share an id or an email but not a name have separate rows, such as {example}."


def _never_together(people: Sequence[Person]) -> bool:
    """Whether no one roll has all of these people."""
    return not set.intersection(*(set(person.listed) for person in people))
