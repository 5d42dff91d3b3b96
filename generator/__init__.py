"""Reads banks, deals fair variants, and lays them out as sheets and as quizzes for an LMS."""
