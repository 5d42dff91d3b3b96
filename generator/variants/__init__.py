"""Draws variants of a question, vets them, and deals them to a class."""
