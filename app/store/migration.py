"""Brings what the first release stored up to the current format. Nothing else knows format 1."""

from itertools import permutations
from typing import Any

from msgspec import to_builtins

from chainmark.grader.kinds import KINDS
from chainmark.grader.marking.markscheme import ONLY_ZEROS_AND_ONES
from chainmark.grader.parts.scheme import fitted_points

Json = dict[str, Any]

# Format 1 stored a choice as a place among the permutations of its options, which stood in these orders.
_OPTIONS = {
    "meaning": ("right", "direction_reversed", "entry_for_long_run", "staying_for_moving"),
    "which_matrix": ("right", "stay_and_leave_swapped", "staying_left_out", "states_out_of_order"),
    "valid_matrix": ("valid", "bad_sum", "negative", "other_sums"),
}


def _name_options(part: Json) -> None:
    if part["ask"] in _OPTIONS:
        orders = list(permutations(_OPTIONS[part["ask"]]))
        part["offered"] = orders[part.pop("shuffle", 0)]


def _add_points(policy: Json, ask: str) -> None:
    """Format 1 credited no slip, and took just one mark for one wrong entry, even if the others were all 0 or 1."""
    policy["points"] = to_builtins(fitted_points(KINDS[ask].scheme, policy["marks"]))
    policy["credits"] = [(ONLY_ZEROS_AND_ONES, policy["marks"] - 1)]


def assignment_from_format_1(old: Json) -> Json:
    """Return the contents of assignment.json in format 2."""
    for question in old["questions"]:
        for policy, part in zip(question["rules"], question["variants"][0]["parts"], strict=True):
            _add_points(policy, part["ask"])
        for variant in question["variants"]:
            for part in variant["parts"]:
                _name_options(part)
    for student in old["students"]:
        if student.get("sitting", 1) > 1:
            student["first_label"] = student["label"].rpartition(" (resit")[0]
    return old | {"format": 2}


def _tables(submissions: list[Json]) -> list[Json]:
    """Rebuild the teacher's tables. Format 1 kept only which rows were corrected, emptied or moved."""
    by_source: dict[str, dict[int, Json]] = {}
    for number, submission in enumerate(submissions, start=1):
        if not submission.get("by_student") and not submission.get("problem"):
            by_source.setdefault(submission["source"], {})[number] = submission

    def stood_in(row: Json, batch: int) -> bool:
        corrected = row.get("corrected_by") and submissions[row["corrected_by"] - 1]["batch"] <= batch
        return row["batch"] <= batch and not corrected

    after_all = 1 + max((submission["batch"] for submission in submissions), default=0)
    tables = []
    for source, rows in by_source.items():
        for batch in sorted({row["batch"] for row in rows.values()}):
            standing = [number for number, row in rows.items() if stood_in(row, batch)]
            tables.append({"source": source, "batch": batch, "rows": standing})
        left = [number for number in standing if not rows[number].get("outdated")]
        if left != standing:
            tables.append({"source": source, "batch": after_all, "rows": left})
    return sorted(tables, key=lambda table: table["batch"])


def _replaced_by(number: int, submissions: list[Json]) -> list[int]:
    found = [number]
    for later in found:
        found += [n for n, row in enumerate(submissions, start=1) if row.get("corrected_by") == later]
    return found[1:]


def _settlements(submissions: list[Json]) -> list[Json]:
    settlements: list[Json] = []
    for number, submission in enumerate(submissions, start=1):
        answers = submission.get("answers", {})
        lost = [part for part in submission.get("set_aside", ()) if answers.get(part)]
        if submission.get("assigned_to"):
            settlements.append({"type": "assigned", "submission": number, "student": submission["assigned_to"]})
        # A hand-in that lost to another must not go on filling that one's blanks.
        if submission.get("ignored") or (lost and submission.get("by_student")):
            settlements.append(
                {"type": "set aside", "submission": number, "earlier": _replaced_by(number, submissions)}
            )
        elif lost:
            settlements.append({"type": "set aside", "submission": number, "parts": lost})
    return settlements


def marking_from_format_1(old: Json) -> Json:
    """Return the contents of marking.json in format 2."""
    submissions = old["submissions"]
    for submission in submissions:
        submission["foreign"] = "another assignment" in submission.get("problem", "")
    return old | {"format": 2, "tables": _tables(submissions), "settlements": _settlements(submissions)}
