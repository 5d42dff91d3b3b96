"""Makes a follow-up from an assignment's marks."""

import secrets
from datetime import date
from pathlib import Path

from chainmark.api.handouts import copy_templates
from chainmark.api.seating import Issued
from chainmark.api.setting import write_new
from chainmark.generator.issue.assignment import Student
from chainmark.generator.issue.dealing_again import Retry, deal_follow_up
from chainmark.generator.progress import Track, untracked
from chainmark.generator.render.printing import USUAL_FORMATS
from chainmark.grader.errors import ChainmarkError
from chainmark.results.classwork import Marked, mark_class
from chainmark.results.losses import losses
from chainmark.results.scripts import Script
from chainmark.store import folder as folders
from chainmark.store import records

_NAMES_SHOWN = 40


def _latest_sittings(marked: Marked) -> list[Script]:
    """Return each student's latest script that was handed in, or else their first."""
    latest: dict[str, Script] = {}
    for script in marked.scripts:
        if script.parts or script.student.person not in latest:
            latest[script.student.person] = script
    return list(latest.values())


def _retry(marked: Marked, script: Script) -> Retry:
    own = script.student
    student = Student(own.name, own.id, own.email, own.person, large_print=own.large_print)
    return Retry(student, {part.question: part.variant for part in script.parts}, losses(marked, script))


def _naming(sentence: str, scripts: list[Script]) -> list[str]:
    names = ", ".join(script.student.person for script in scripts[:_NAMES_SHOWN])
    if len(scripts) > _NAMES_SHOWN:
        names += f" and {len(scripts) - _NAMES_SHOWN} more"
    return [f"{sentence}: {names}."] if scripts else []


def _who_is_left(scripts: list[Script], retries: list[Retry]) -> list[str]:
    given = {retry.student.label for retry in retries}
    others = [script for script in scripts if script.student.person not in given]
    partly = [script for script in scripts if script.student.person in given and script.status == "provisional"]
    return [
        *_naming("No sheet, as they lost no marks", [script for script in others if script.status == "final"]),
        *_naming("No sheet, as they handed nothing in", [script for script in others if script.status == "absent"]),
        *_naming("No sheet, as their work waits for you", [each for each in others if each.status == "provisional"]),
        *_naming("Answers that wait for you are not followed up, for", partly),
    ]


def follow_up(
    folder: str | Path, out: str | Path, *, seed: int | str | None = None, track: Track = untracked
) -> Issued:
    """Make, in the new folder `out`, a sheet for each student with just the questions on which they lost marks."""
    folder = Path(folder)
    with folders.locked(folder) as earlier:
        marked = mark_class(earlier, records.load(folder), track)
    if not marked.handed_in:
        raise ChainmarkError(f"{folder}: nothing has been handed in, so there is nothing to follow up; mark it first")
    scripts = _latest_sittings(marked)
    retries = [_retry(marked, script) for script in scripts if not script.queried]
    retries = [retry for retry in retries if retry.hints]
    if not retries:
        raise ChainmarkError(f"{folder}: nobody has lost a mark for certain, so there is nothing to follow up")
    with folders.creating(Path(out)) as draft:
        if templates := folders.own_templates(folder):
            copy_templates(templates, draft / "templates")
        assignment, notes = deal_follow_up(earlier, retries, str(secrets.randbits(64) if seed is None else seed), track)
        assignment.formats, assignment.made = earlier.formats or USUAL_FORMATS, date.today().isoformat()
        notes += write_new(draft, assignment, track)
    return Issued(Path(out), assignment, _who_is_left(scripts, retries) + notes)
