"""Keys that prompt_toolkit has no name for, such as Shift+Enter.

Such a key arrives as a `ChordMark`, which by itself does nothing, and then as what an older
terminal sends for it. So it can be bound, and where it is not bound it does what it always did.
A chord such as Ctrl+comma arrives as the mark alone, since it must not type its character.
"""

from __future__ import annotations

from typing import NamedTuple

from prompt_toolkit.filters import Always, Condition, Filter
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import ALL_KEYS, Keys

from richinput.terminal.keyboard import Chord
from richinput.ui.toolkit.input import sequence_for
from richinput.ui.toolkit.key_processor import pending_keys


class ChordMark(KeyPress):
    def __init__(self, chord: Chord) -> None:
        super().__init__(Keys.Ignore, "")
        self.chord = chord


class KeySequence(NamedTuple):
    """Holds the arguments of `KeyBindings.add(*keys, filter=filter)` for one named key."""

    keys: tuple[Keys | str, ...]
    filter: Filter


def key_sequences(name: str) -> list[KeySequence]:
    """The bindings for a name such as "s-enter" or "c-x enter". Raises ValueError for a bad one."""
    chords = [Chord.parse(part) for part in name.split()]
    presses = [key_presses(chord) for chord in chords]
    if not presses or not all(presses):
        raise ValueError(f"no terminal sends the key {name!r}")
    keys = tuple(press.key for group in presses for press in group)
    marked = [chord for chord in chords if chord.has_legacy_twin]

    def marks_match() -> bool:
        pending = pending_keys()
        seen = [press.chord for press in pending if isinstance(press, ChordMark)]
        return bool(seen) and seen == marked[: len(seen)]

    return [KeySequence(keys, Condition(marks_match) if marked else Always())]


def key_presses(chord: Chord) -> list[KeyPress]:
    """Returns the presses that stand for `chord`, or none if prompt_toolkit has no such key."""
    presses: list[KeyPress] = [ChordMark(chord)] if chord.has_legacy_twin else []
    if chord.lacks_control_code:
        return presses
    legacy = legacy_presses(chord)
    return presses + legacy if legacy else []


def legacy_presses(chord: Chord) -> list[KeyPress]:
    """Returns what an older terminal's `chord` is read as, or nothing if there is no such key."""
    presses = []
    for name in chord.legacy_keys():
        if len(name) == 1:
            presses.append(KeyPress(name))
        elif name in ALL_KEYS:
            presses.append(KeyPress(Keys(name), sequence_for(Keys(name))))
        else:
            return []
    return presses
