"""A submission together with all that is concluded about it, and the effect on that of the teacher's settlements."""

from msgspec import Struct

from chainmark.intake.matching import Unplaced
from chainmark.store.records import Assigned, Kept, Preferred, Query, Records, Sat, SetAside, Submission


class Entry(Struct, eq=False):
    number: int
    submission: Submission
    filled: dict[str, str]

    # What the teacher decided.
    assigned_to: str = ""
    sat: int | None = None
    set_aside: bool = False
    lost: "dict[str, Entry | None]" = {}
    """The parts that the teacher set aside, each with the submission that was preferred, if one was."""
    preferred_to: set[int] = set()
    kept: list[Kept] = []

    # Whose it is.
    owner: int | str = ""
    """A place in the class list, or else the name, id or email that it goes by."""
    sheet: int | None = None
    unplaced: Unplaced | None = None

    # What supersedes what.
    replaced_by: "Entry | None" = None
    since: dict[str, int] = {}
    """The batch in which the teacher gave each answer."""

    @property
    def counts(self) -> bool:
        return not (self.set_aside or self.replaced_by or self.unplaced)

    def latest(self) -> "Entry":
        """Return the row that this one has become."""
        entry = self
        while entry.replaced_by:
            entry = entry.replaced_by
        return entry

    def overlaps(self, other: "Entry") -> bool:
        return not self.filled.keys().isdisjoint(other.filled)


def was_kept(query: Query, entries: list[Entry], since: int = 0) -> bool:
    """Whether the teacher has let this query stand for all these entries together, having seen batch `since`."""
    answers = [{kept for kept in entry.kept if kept.query == query and kept.batch >= since} for entry in entries]
    return bool(set.intersection(*answers))


def settled_entries(records: Records) -> list[Entry]:
    """Return an entry for each submission. Where two settlements disagree, the later holds."""
    entries = [Entry(number, each, each.filled()) for number, each in enumerate(records.submissions, start=1)]
    for settlement in records.settlements:
        entry = entries[settlement.submission - 1]
        match settlement:
            case Assigned(student=student):
                entry.assigned_to, entry.set_aside = student, False
            case Sat(sheet=sheet):
                entry.sat = sheet
            case SetAside(parts=parts) if parts:
                entry.lost.update(dict.fromkeys(parts))
            case SetAside(earlier=earlier):
                for number in (entry.number, *earlier):
                    entries[number - 1].set_aside = True
            case Preferred(over=over, parts=parts):
                entry.set_aside, entry.lost = False, {}
                entry.preferred_to.update(over)
                for number in over:
                    entries[number - 1].lost.update(dict.fromkeys(parts, entry))
                    entries[number - 1].preferred_to.discard(entry.number)
            case Kept(others=others):
                for number in (entry.number, *others):
                    entries[number - 1].kept.append(settlement)
    return entries
