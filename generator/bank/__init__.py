"""Question banks: their format, and the reading of it."""
