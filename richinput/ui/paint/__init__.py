"""Turns rows and hints into prompt_toolkit's fragments."""
