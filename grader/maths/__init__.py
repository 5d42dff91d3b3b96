"""Exact mathematics: numbers, chains, and how close one number must be to another."""
