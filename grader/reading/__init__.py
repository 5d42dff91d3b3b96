"""Turns typed text into exact values. Nothing typed is ever evaluated as code."""
