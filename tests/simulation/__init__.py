"""Simulated students, and a statement of what their answers must earn.

Only `sheets.py` imports Chainmark, to deal and to mark. Every answer is worked out from the sheet's numbers alone.
"""
