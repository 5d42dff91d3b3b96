"""Writes quizzes for Moodle, Canvas and QTI 2.1 players."""
