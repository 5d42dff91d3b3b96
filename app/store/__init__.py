"""An assignment folder on disk: its records, their migration, and the files that Chainmark wrote there."""
