"""Reads keys, and puts together what has come in parts: pastes, surrogates and escape sequences.

An application that must answer Escape at once sets a short `ttimeoutlen`, after which
prompt_toolkit takes the start of any sequence for typing. Here that time applies only to a lone
Escape. It is handed over early but remembered, so that a sequence's tail is still not typed.
"""

from __future__ import annotations

import time
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.input import Input
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.terminal.splitter import (
    ESCAPE,
    PASTE_END,
    PASTE_START,
    EscapeSequence,
    ReplySplitter,
)
from richinput.text.patterns import lazy_pattern
from richinput.ui.toolkit.input import (
    parser_of,
    return_unfinished_paste,
    take_unfinished_paste,
    withdraw_key,
)

Item = KeyPress | EscapeSequence[KeyPress]

# The short `ttimeoutlen`. No one types two keys within it.
ESCAPE_SECONDS = 0.05
# Seconds to wait for the rest of what may be a sequence, and of what surely is one.
_LONGEST_GAP = 0.5
_LONGEST_STALL = 2.0
# No key or colour reply is longer. Past this, more characters win a sequence no more time, since
# they may be the user's typing after a reply that was cut short.
_USUAL_LENGTH = 32


class Assembler:
    """Takes the keys that prompt_toolkit has read, and returns keys and whole sequences."""

    def __init__(self) -> None:
        # The time on the event loop's clock at which `give_up` is due, if anything is held.
        self.give_up_at: float | None = None
        self._splitter = ReplySplitter[KeyPress]()
        self._early_escape: KeyPress | None = None
        # The text so far of a paste whose start mark was cut, and which prompt_toolkit missed.
        self._paste: list[str] | None = None

    def feed(self, keys: list[KeyPress], app: Application[Any]) -> list[Item]:
        items: list[Item] = []
        if self.give_up_at is not None and _now(app) >= self.give_up_at:
            items += self.give_up()
        items += self._split(keys, app)
        held = self._splitter.held
        # prompt_toolkit passes a lone Escape on only when it knows that nothing belongs to it.
        is_lone_escape = held == ESCAPE and not self._early_escape
        if is_lone_escape or (self._early_escape and self._opens_a_line(app)):
            items += self.give_up()
        return items

    def pause(self, keys: list[KeyPress], app: Application[Any]) -> list[Item]:
        """Takes the keys that prompt_toolkit held until its `ttimeoutlen` ran out."""
        items = self._split(keys, app)
        wait = _LONGEST_STALL if self._splitter.in_sequence else _LONGEST_GAP - app.ttimeoutlen
        if not self._splitter.held or wait <= 0 or self._opens_a_line(app):
            return [*items, *self.give_up()]
        if self.give_up_at is None:
            self.give_up_at = _now(app) + wait
        if self._splitter.held == ESCAPE and not self._early_escape:
            self._early_escape = self._splitter.held_keys[0]
            items.append(self._early_escape)
        return items

    def give_up(self) -> list[KeyPress]:
        """Returns the held keys that were typing after all, and drops an unfinished sequence."""
        keys = [key for key in self._splitter.flush() if key is not self._early_escape]
        self._splitter.discard()
        self.give_up_at = self._early_escape = None
        return keys

    def _opens_a_line(self, app: Application[Any]) -> bool:
        """In vi mode, Escape and O with a pause in them or after them are typed commands."""
        return self._splitter.held == "\x1bO" and app.editing_mode == EditingMode.VI

    def _split(self, keys: list[KeyPress], app: Application[Any]) -> list[Item]:
        items: list[Item] = []
        for key in keys:
            if key.key == Keys.CPRResponse:  # It is no key, so it ends nothing.
                items.append(key)
            elif self._paste is None:
                items += self._split_one(key, app)
            else:
                self._paste.append(key.data)
                if "".join(self._paste[-len(PASTE_END) :]).endswith(PASTE_END):
                    text, self._paste = "".join(self._paste), None
                    items.append(KeyPress(Keys.BracketedPaste, text.removesuffix(PASTE_END)))
        return items

    def _split_one(self, key: KeyPress, app: Application[Any]) -> list[Item]:
        found = self._splitter.feed(key, "" if key.key == Keys.BracketedPaste else key.data)
        if found or len(self._splitter.held) < _USUAL_LENGTH:
            self.give_up_at = None
        items: list[Item] = []
        for item in found:
            early, self._early_escape = self._early_escape, None
            if not isinstance(item, EscapeSequence):
                items += [] if item is early else [item]
                continue
            if early:
                withdraw_key(app, early)
            if item.text == PASTE_START:
                self._paste = []
            else:
                items += _as_if_whole(item)
        return items


def _as_if_whole(sequence: EscapeSequence[KeyPress]) -> list[Item]:
    """Returns the keys that prompt_toolkit reads an uncut `sequence` as, if it knows it."""
    keys: list[KeyPress] = []
    if sequence.keys:
        Vt100Parser(keys.append).feed_and_flush(sequence.text)
    return [*keys] if keys and keys[0].data == sequence.text else [sequence]


def _now(app: Application[Any]) -> float:
    return app.loop.time() if app.loop else time.monotonic()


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
