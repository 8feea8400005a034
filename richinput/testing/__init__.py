"""Keystroke scripts against an emulated screen."""
