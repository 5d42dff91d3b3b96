"""The record of what was issued, and the wording that is frozen in it."""
