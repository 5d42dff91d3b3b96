"""Exact chain mathematics, the kinds of part, and the reading and marking of answers."""
