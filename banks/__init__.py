"""The built-in question banks."""
