"""Works out which files of feedback and returned scripts are out of date, and writes just those."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

from chainmark.generator.issue.assignment import Assignment
from chainmark.generator.progress import Track
from chainmark.generator.render.fingerprints import Fingerprints, digest_of
from chainmark.generator.render.printing import SHEETS_TO_A_PDF, Printer
from chainmark.results.classwork import Marked
from chainmark.results.feedback import file_name, write_feedback
from chainmark.results.kept_pages import KeptPages
from chainmark.results.returned import bind, returned_name, write_returned
from chainmark.results.returned_pages import Bundle
from chainmark.results.scripts import Script
from chainmark.store import written_files
from chainmark.store.release import VERSION

RESULTS = "results"


def _in_volumes(members: list[str], stem: str = "feedback") -> dict[str, list[str]]:
    volumes = {}
    for number, first in enumerate(range(0, len(members), SHEETS_TO_A_PDF), start=1):
        name = f"{stem}.pdf" if number == 1 else f"{stem}-{number}.pdf"
        volumes[name] = members[first : first + SHEETS_TO_A_PDF]
    return volumes


def _fingerprints(assignment: Assignment, scripts: Sequence[Script], templates: Path | None) -> dict[str, str]:
    """Return, by label, a digest of all that each student's feedback is made from."""
    made_from, fingerprints = Fingerprints(assignment, VERSION, templates), {}
    for script in scripts:
        met = dict.fromkeys((part.question, part.variant) for part in script.parts)
        fingerprints[script.student.label] = digest_of(
            made_from.common, [made_from.variant(*each) for each in met], script
        )
    return fingerprints


class Renewal:
    """Brings the feedback in an update's folder up to date. `files` then holds the fingerprint of each that stands."""

    def __init__(
        self, update: written_files.Update, marked: Marked, templates: Path | None, before: Mapping[str, str]
    ) -> None:
        self._update, self._marked, self._templates, self._before = update, marked, templates, before
        self._draft = update.draft / RESULTS
        self.files: dict[str, str] = {}

    @cached_property
    def _fingerprints(self) -> dict[str, str]:
        return _fingerprints(self._marked.assignment, self._marked.handed_in, self._templates)

    def _stands(self, name: str, fingerprint: str, *, hurried: bool = False) -> bool:
        """Note that a file is wanted, and say whether the one that is there will do."""
        self.files[name] = fingerprint
        return self._before.get(name) == fingerprint and self._update.keep(f"{RESULTS}/{name}", unread=hurried)

    def _write(self, scripts: Sequence[Script], format_: str, track: Track, only: set[str] | None = None) -> None:
        with Printer(self._marked.assignment, self._templates, track) as printer:
            write_feedback(self._draft, printer, scripts, [format_], only=only)

    def pages(self, track: Track, *, hurried: bool) -> None:
        changed = set()
        for place, script in enumerate(self._marked.scripts):
            if not script.parts:
                continue
            label = script.student.label
            if not self._stands(f"feedback/{file_name(place, label)}", self._fingerprints[label], hurried=hurried):
                changed.add(label)
        if changed:
            self._write(self._marked.scripts, "html", track, changed)

    def volumes(self, track: Track) -> None:
        volumes = _in_volumes(list(self._fingerprints.values()))
        stale = {name: members for name, members in volumes.items() if not self._stands(name, digest_of(members))}
        if not stale:
            return
        kept, everyone = KeptPages(self._update.folder), self._fingerprints
        changed = [script for script in self._marked.handed_in if everyone[script.student.label] not in kept]
        self._write(changed, "pdf", track)
        typeset = _in_volumes([everyone[script.student.label] for script in changed])
        for name, members in typeset.items():
            kept.add(self._draft / name, members)
            if name not in stale:
                (self._draft / name).unlink()
        for name, members in stale.items():
            if typeset.get(name) != members:
                kept.bind(members, self._draft / name)
        kept.keep_only(everyone.values())

    def returned(self, bundles: Sequence[Bundle], track: Track, *, hurried: bool) -> None:
        """When `hurried`, the files that are out of date are only removed."""
        folder, changed, everyone = self._update.folder, {}, {}
        for bundle in bundles:
            name = returned_name(bundle)
            everyone[name] = digest_of(self._fingerprints[bundle.script.student.label], bundle.pages, bundle.missing)
            if not self._stands(name, everyone[name], hurried=hurried):
                changed[name] = bundle
        if changed and not hurried:
            with Printer(self._marked.assignment, self._templates, track) as printer:
                write_returned(self._draft, printer, list(changed.values()), folder)
        for volume, names in _in_volumes(list(everyone), "returned").items():
            if not self._stands(volume, digest_of([everyone[name] for name in names]), hurried=hurried) and not hurried:
                files = ((self._draft if name in changed else folder / RESULTS) / name for name in names)
                bind(files, self._draft / volume)
