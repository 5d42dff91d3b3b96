"""Sorts scanned pages into scripts. Each script is a submission, so the ledger decides whose it is like any other."""

from collections.abc import Callable, Container

from msgspec.structs import replace

from chainmark.generator.issue.assignment import Assignment, Student
from chainmark.generator.issue.printed import Copy
from chainmark.intake.scans.transcribing import fields_of, transcribed
from chainmark.store.paper import MAY_BE_WITHDRAWN, OnPaper, PageReading, ScannedPage
from chainmark.store.printings import Printings
from chainmark.store.records import Records, Submission

SameWriting = Callable[[PageReading, PageReading], bool]
_UNUSED, _CROOKED, _CLEAR = range(3)


def _merit(page: ScannedPage) -> int:
    if page.reading.finding != "placed":
        return _CROOKED
    return _CLEAR if page.reading.written_on else _UNUSED


def _better(old: OnPaper, new: OnPaper) -> OnPaper:
    """Choose between the readings of an answer in two scans of one page."""
    if old.doubt in MAY_BE_WITHDRAWN and old.read and not new.doubt:  # the later scan may have missed a thin stroke
        return old
    if new.doubt and old.read and (new.area is None or not old.doubt):
        return old
    if new.read == old.read:
        return new if old.doubt else old
    if old.area is not None and not new.read and not new.doubt:  # an unused copy of the page
        return old
    if old.read and not old.doubt:
        return replace(new, doubt="rescan_differs")
    return new


class Pile:
    """Changes the pages and the paper scripts in `records`."""

    def __init__(self, records: Records, assignment: Assignment, printings: Printings) -> None:
        self.records, self._assignment, self._printings = records, assignment, printings
        self._batch = records.last_batch + 1
        self._ids = {page.reading.id for page in records.pages}
        self._decided = {(each.script, each.part) for each in records.decisions if each.script}
        self._pages_of: dict[int, list[ScannedPage]] = {}
        self._unused: dict[Copy, list[ScannedPage]] = {}
        self._scripts_of: dict[tuple[str, str], list[int]] = {}
        self._last: ScannedPage | None = None
        for number, submission in enumerate(records.submissions, start=1):
            if submission.token:
                self._scripts_of.setdefault((submission.sheet, submission.token), []).append(number)
        for page in records.pages:
            if page.role in ("page", "again"):
                self._pages_of.setdefault(page.script, []).append(page)
            elif page.role == "unused" and (copy := self.copy_of(page.reading)) and copy.student:
                self._unused.setdefault(copy, []).append(page)

    def copy_of(self, reading: PageReading) -> Copy | None:
        if reading.finding not in ("placed", "retake") or not reading.number:
            return None
        return self._printings.copy(reading.sheet, reading.token)

    def copy_behind(self, script: int) -> Copy:
        submission = self.records.submissions[script - 1]
        copy = self._printings.copy(submission.sheet, submission.token)
        assert copy is not None
        return copy

    def new_script(self, copy: Copy, page: ScannedPage) -> int:
        submission = Submission(
            self.records.scans[page.file].name,
            page.position,
            Student(copy.student),
            copy.sheet,
            by_student=True,
            batch=self._batch,
            class_size=len(self._assignment.students),
            token=copy.token,
            printed=tuple(tuple(part.name for part in printed.parts) for printed in copy.pages),
        )
        self.records.submissions.append(submission)
        self._scripts_of.setdefault((copy.sheet, copy.token), []).append(len(self.records.submissions))
        return len(self.records.submissions)

    def _scans_of(self, script: int, number: int) -> list[ScannedPage]:
        return [page for page in self._pages_of.get(script, ()) if page.number == number]

    def _read_into_script(self, page: ScannedPage, *, chosen: bool) -> None:
        """Take a page's answers. What the teacher has read or marked stays, unless this page was `chosen` for it."""
        submission, copy = self.records.submissions[page.script - 1], self.copy_behind(page.script)
        for printed in copy.pages[page.number - 1].parts:
            fields = fields_of(self._assignment, copy.sheet, printed.name)
            new, old = transcribed(page.reading, printed, fields), submission.on_paper.get(printed.name)
            if old and not chosen:
                new = old if old.confirmed or (page.script, printed.name) in self._decided else _better(old, new)
            if new is not old:
                submission.on_paper[printed.name], submission.answers[printed.name] = new, new.read

    def join(self, page: ScannedPage, script: int, number: int, *, chosen: bool = False) -> None:
        """Put a page into a script. Of several scans of it, the one to show is the first that is straight and used."""
        others = self._scans_of(script, number)
        page.script, page.number = script, number
        self._pages_of.setdefault(script, []).append(page)
        shown = next((other for other in others if other.role == "page"), None)
        page.role = "page" if chosen or shown is None or _merit(page) > _merit(shown) else "again"
        if shown and page.role == "page":
            shown.role = "again"
        self._read_into_script(page, chosen=chosen)

    def take_out(self, page: ScannedPage) -> None:
        """Remove a page from its script, which falls back on any other scan of it."""
        script, number, counted = page.script, page.number, page.role in ("page", "again")
        page.role, page.script, page.number = "unplaced", 0, 0
        if not counted:
            return
        self._pages_of[script] = [other for other in self._pages_of[script] if other is not page]
        submission = self.records.submissions[script - 1]
        for part in [part for part, written in submission.on_paper.items() if written.page == page.reading.id]:
            del submission.on_paper[part], submission.answers[part]
        others = self._scans_of(script, number)
        if others and all(other.role == "again" for other in others):
            max(others, key=_merit).role = "page"
        for other in others:
            self._read_into_script(other, chosen=False)

    def _scanned_before(self, page: ScannedPage, copy: Copy, same_writing: SameWriting) -> int:
        """Return the script that has this very page already, if one does."""
        reading, comparable = page.reading, _merit(page) == _CLEAR
        scripts = self._scripts_of.get((copy.sheet, copy.token), [])
        earlier = [other for script in scripts for other in self._scans_of(script, reading.number)]
        for other in earlier:
            if comparable and _merit(other) == _CLEAR and same_writing(other.reading, reading):
                return other.script
        if not copy.student:  # many students have such a page, so only its writing can tell
            return 0
        shown = [other for other in earlier if other.role == "page"]
        return next((other.script for other in shown if not comparable or _merit(other) < _CLEAR), 0)

    def _lacking(self, page: ScannedPage, copy: Copy) -> int:
        """Return a script of this copy that has no such page yet, preferring that of the page before."""
        scripts = self._scripts_of.get((copy.sheet, copy.token), [])
        neighbours = [self._last.script] if self._last and self._last.script in scripts else []
        candidates = neighbours + scripts if copy.student else neighbours
        return next((script for script in candidates if not self._scans_of(script, page.reading.number)), 0)

    def _sort(self, page: ScannedPage, copy: Copy, same_writing: SameWriting) -> None:
        number = page.reading.number
        script = self._scanned_before(page, copy, same_writing) or self._lacking(page, copy)
        if not copy.student:
            self._forget_unused(copy, number)
        if not script and _merit(page) == _UNUSED:
            page.role = "unused"
            self._unused.setdefault(copy, []).append(page)
            return
        if not script:
            script = self.new_script(copy, page)
            for unused in self._unused.pop(copy, ()):
                self.join(unused, script, unused.reading.number)
        self.join(page, script, number)

    def _forget_unused(self, copy: Copy, number: int) -> None:
        """With no name printed, unused pages go only with the pages that directly follow them."""
        waiting = self._unused.get(copy, [])
        if waiting and (waiting[-1] is not self._last or any(page.reading.number == number for page in waiting)):
            del self._unused[copy]

    def go_on_from(self, files: Container[int]) -> None:
        """Recall the pages that were read from these files, since order alone joins pages with no printed name."""
        for page in self.records.pages:
            if page.file not in files or not (copy := self.copy_of(page.reading)):
                continue
            if not copy.student:
                self._forget_unused(copy, page.reading.number)
                if page.role == "unused":
                    self._unused.setdefault(copy, []).append(page)
            self._last = page

    def add(self, page: ScannedPage, same_writing: SameWriting) -> None:
        """Add a page, unless exactly that picture has been seen. Blank backs may all be alike."""
        reading, copy = page.reading, self.copy_of(page.reading)
        if reading.id in self._ids and reading.finding != "blank":
            return
        self._ids.add(reading.id)
        self.records.pages.append(page)
        if copy:
            self._sort(page, copy, same_writing)
            self._last = page
        elif reading.finding in ("blank", "other assignment"):
            page.role = "aside"
        elif self._last:
            page.script, page.number = self._last.script, self._last.number
