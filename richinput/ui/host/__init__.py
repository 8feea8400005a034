"""Reads what the host has set up: its processors, its lexer and their styles."""
