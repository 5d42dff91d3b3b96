"""Paper: opening scans, placing their pages, reading their boxes, and sorting the pages into scripts."""
