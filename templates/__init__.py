"""Jinja templates by format, with their styles, scripts, font and feedback wording."""
