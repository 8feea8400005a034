"""What a script is made of, and the bytes that a terminal sends for each key."""

from __future__ import annotations

from dataclasses import dataclass

from richinput.terminal.keyboard import ALT, CONTROL, SHIFT, Chord
from richinput.ui.tty.chords import legacy_presses


@dataclass(frozen=True)
class Key:
    """A key by its `Config` name, such as "up", "s-enter" or "c-x t", pressed `times` times."""

    name: str
    times: int = 1


@dataclass(frozen=True)
class Paste:
    """A bracketed paste."""

    text: str


@dataclass(frozen=True)
class Click:
    """The left button pressed and released on a cell, counted from 0."""

    column: int
    row: int


@dataclass(frozen=True)
class Resize:
    columns: int
    rows: int


@dataclass(frozen=True)
class Raw:
    """Input that arrives in one read, as it is."""

    data: bytes | str


@dataclass(frozen=True)
class Wait:
    """Moves the event loop's clock on, running the timers that come due. Takes no real time."""

    seconds: float


Step = str | Key | Paste | Click | Resize | Raw | Wait


def key_bytes(name: str, kitty_keyboard: bool = False) -> str:
    """What Ghostty sends for one key, with or without the kitty keyboard flag."""
    chord = Chord.parse(name)
    code, modifiers = chord.code, chord.modifiers
    if code is not None and kitty_keyboard and (modifiers or chord.key == "escape"):
        return f"\x1b[{code};{modifiers + 1}u" if modifiers else f"\x1b[{code}u"
    if chord.key == "enter" and modifiers & (SHIFT | CONTROL):
        return f"\x1b[27;{modifiers + 1};13~"
    if chord == Chord("backspace", modifiers & ALT):
        return "\x1b\x7f" if modifiers else "\x7f"
    presses = legacy_presses(chord)
    if not (presses and presses[-1].data):
        raise ValueError(f"no terminal sends the key {name!r}")
    return "".join(press.data for press in presses)
