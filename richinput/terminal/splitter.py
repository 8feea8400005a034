"""Tells the terminal's escape sequences from typed keys, however the reads cut them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Generic, TypeVar

from richinput.text.patterns import lazy_pattern

T = TypeVar("T")

ESCAPE = "\x1b"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
_CANCELS = "\x03\x18\x1a"
_LONGEST_KEPT = 1 << 16

# Escape and one of "[]OP_" are also keys (vi's Escape then P, Alt+_), so a sequence counts as
# begun only once it has gone further than fingers would. Until then its keys can be given back.
_MAY_BEGIN = lazy_pattern(
    r"\x1b(?:\[(?:M[^\0-\x1f]{0,2})?|O|\]\d{0,5}|P[>!01]?|P[01][$+]|_(?:G[a-zA-Z]?)?)?"
)
_STRING_BEGUN = lazy_pattern(r"\x1b(?:\]\d+;|P[>!]\||P[01][$+]r|_G[a-zA-Z]=|_G;)")
_CSI_BEGUN = lazy_pattern(r"\x1b\[[0-?]+[ -/]*")
# A CSI with parameters; an arrow, Home, End or F1 to F4; Shift+Tab or a change of focus; an
# old-style mouse report.
_KEY_OR_CSI = lazy_pattern(r"\x1b(?:\[[0-?]+[ -/]*[@-~]|[\[O][A-DFHP-S]|\[[EZIO]|\[M[^\0-\x1f]{3})")


@dataclass(eq=False, repr=False)
class EscapeSequence(Generic[T]):
    """A whole sequence. `keys` is what it arrived as, and is empty for an OSC, DCS or APC."""

    text: str
    keys: tuple[T, ...] = ()


class ReplySplitter(Generic[T]):
    """Takes keys, of any type, and returns them in order with each sequence made one item."""

    def __init__(self) -> None:
        self._text = ""
        self._keys: list[T] = []
        self._in_string = False

    @property
    def held(self) -> str:
        return self._text

    @property
    def held_keys(self) -> tuple[T, ...]:
        return tuple(self._keys)

    @property
    def in_sequence(self) -> bool:
        """Whether what is held is surely part of a sequence."""
        return self._in_string or bool(_CSI_BEGUN.fullmatch(self._text))

    def feed(self, key: T, text: str) -> list[T | EscapeSequence[T]]:
        """Returns the items that `key` completes. `text` is the character that it arrived as.

        A `text` of any other length marks a key that is decoded already, such as an arrow.
        """
        if not self._text and text != ESCAPE:
            return [key]
        if self._in_string:
            return self._feed_string(key, text)
        longer = self._text + text
        if len(text) == 1:
            if _KEY_OR_CSI.fullmatch(longer):
                sequence = EscapeSequence(longer, (*self._keys, key))
                self.discard()
                return [sequence]
            if _STRING_BEGUN.fullmatch(longer):
                self._text, self._keys, self._in_string = longer, [], True
                return []
            if _MAY_BEGIN.fullmatch(longer) or (len(longer) < 256 and _CSI_BEGUN.fullmatch(longer)):
                self._text = longer
                self._keys.append(key)
                return []
        released = self.flush()
        self.discard()
        return [*released, *self.feed(key, text)]

    def flush(self) -> list[T]:
        """Gives back the held keys after a pause, unless they are surely part of a sequence."""
        if self.in_sequence:
            return []
        keys = self._keys
        self.discard()
        return keys

    def discard(self) -> None:
        """Give up on what is held."""
        self._text, self._keys, self._in_string = "", [], False

    def _feed_string(self, key: T, text: str) -> list[T | EscapeSequence[T]]:
        if len(text) != 1:
            return [key]
        after_escape = self._text.endswith(ESCAPE)
        if text == "\x07" or (after_escape and text == "\\"):
            sequence: EscapeSequence[T] = EscapeSequence(self._text + text)
            self.discard()
            return [sequence]
        if after_escape or text in _CANCELS:
            # It was cut short. An Escape inside it is the start of whatever comes next.
            escapes = self._keys
            self.discard()
            for escape in escapes:
                self.feed(escape, ESCAPE)
            return self.feed(key, text)
        if text == ESCAPE:
            self._keys = [key]
        if text == ESCAPE or len(self._text) < _LONGEST_KEPT:
            self._text += text
        return []
