"""Marks a class from its records, and writes the marks, the feedback and the report."""
