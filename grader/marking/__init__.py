"""Turns typed answers into marks, by named rules and with follow-through."""
