"""The settings menu."""
