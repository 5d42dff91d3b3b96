"""Names, and the reading of class lists."""
