"""Reads and writes CSV files and workbooks."""
