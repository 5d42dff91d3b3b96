"""Lays documents out as HTML, LaTeX and PDF."""
