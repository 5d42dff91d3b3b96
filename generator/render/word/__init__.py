"""Worksheets and solutions as Word files."""
