"""Keystroke scripts against an emulated screen. Needs the `testing` extra."""

from richinput.testing.driver import Driver, Screen, drive
from richinput.testing.steps import Click, Key, Paste, Raw, Resize, Wait

__all__ = ["Click", "Driver", "Key", "Paste", "Raw", "Resize", "Screen", "Wait", "drive"]
