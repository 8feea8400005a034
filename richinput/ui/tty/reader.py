"""Reads the host's input, with a long paste taking linear time and an emoji staying whole."""

from __future__ import annotations

import time

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.text.patterns import lazy_pattern
from richinput.ui.toolkit.input import parser_of, return_unfinished_paste, take_unfinished_paste

# Seconds that one read may go on taking a paste, before the event loop has a turn.
_LONGEST_READ = 0.25
# Windows sends a character above U+FFFF as two surrogates. A lone second half is a stray byte.
_PAIR_OR_FIRST_HALF = lazy_pattern("[\ud800-\udbff][\udc00-\udfff]?")


class KeyReader:
    def __init__(self, source: Input) -> None:
        self._source = source
        self._parser = parser_of(source)
        self._pasted: list[str] = []
        self._first_half = ""

    def read(self) -> list[KeyPress]:
        """Returns the keys that have arrived, and never blocks."""
        keys: list[KeyPress] = []
        deadline = time.monotonic() + _LONGEST_READ
        while True:
            for key in self._source.read_keys():
                keys += self._completed(key)
            piece = take_unfinished_paste(self._parser) if self._parser else ""
            if piece:
                self._pasted.append(piece)
            if not piece or time.monotonic() > deadline:
                return keys

    def put_back(self) -> None:
        """Returns the start of an unfinished paste to the source."""
        if self._parser and self._pasted:
            return_unfinished_paste(self._parser, "".join(self._pasted))
            self._pasted = []

    def _completed(self, key: KeyPress) -> list[KeyPress]:
        """Joins `key` to whatever came of it earlier. Half a character waits for the other."""
        if key.key == Keys.BracketedPaste:
            text, self._pasted = "".join([*self._pasted, key.data]), []
            return [KeyPress(Keys.BracketedPaste, _with_pairs_joined(text))]
        half, self._first_half = self._first_half, ""
        if not isinstance(key.key, Keys) and _PAIR_OR_FIRST_HALF.fullmatch(key.key):
            self._first_half = key.key
            return [KeyPress("\ufffd")] if half else []
        if not half:
            return [key]
        if _PAIR_OR_FIRST_HALF.fullmatch(half + key.key):
            return [KeyPress(_with_pairs_joined(half + key.key))]
        return [KeyPress("\ufffd"), key]


def _with_pairs_joined(text: str) -> str:
    return _PAIR_OR_FIRST_HALF.sub(
        lambda found: found[0].encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace"),
        text,
    )
