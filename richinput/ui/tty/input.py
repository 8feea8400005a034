"""An application's input, with replies taken out, new key encodings read and bursts marked."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from select import select
from typing import TYPE_CHECKING, Any, Literal

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys
from prompt_toolkit.output import Output

from richinput.terminal.keyboard import decode_key
from richinput.terminal.splitter import ESCAPE, EscapeSequence, ReplySplitter
from richinput.ui.tty.bursts import BurstKey, mark_bursts, paste_bursts
from richinput.ui.tty.chords import key_presses

if TYPE_CHECKING:
    from richinput.ui.tty.link import TerminalLink

# What becomes of text that arrives in one read: nothing, `BurstKey`s, or a paste.
Bursts = Literal["off", "mark", "paste"]

# Seconds that a sequence may stall before what follows counts as typing again.
_LONGEST_STALL = 2.0
# A long paste comes in pieces at most this many seconds apart. No finger is as quick.
_PASTE_GAP = 0.02
_LONG_READ = 256


def terminal_fd(stream: Input | Output) -> int | None:
    """Returns the stream's file descriptor if it is a real POSIX terminal, or else None."""
    try:
        fd = stream.fileno()
    except (NotImplementedError, OSError, ValueError, AttributeError):
        return None
    return fd if os.name == "posix" and os.isatty(fd) else None


def is_readable(source: Input, seconds: float = 0) -> bool:
    """Says whether a terminal has input, waiting up to `seconds`. Any other source has none."""
    fd = terminal_fd(source)
    return fd is not None and not source.closed and bool(select([fd], [], [], seconds)[0])


class LinkedInput(Input):
    """Wraps the host's input. `link` gets each reply, and is told when others get the terminal."""

    def __init__(self, inner: Input, link: TerminalLink) -> None:
        self.inner = inner
        self.link = link
        self.bursts: Bursts = "mark" if terminal_fd(self.inner) is not None else "off"
        # The terminal's line editor has turned each Enter in the next read into Ctrl+J.
        self.has_cooked_lines = False
        self._splitter = ReplySplitter[KeyPress]()
        self._give_up_at: float | None = None
        self._paste_ends_at = 0.0

    def read_keys(self) -> list[KeyPress]:
        if self._give_up_at is not None and time.monotonic() > self._give_up_at:
            self._splitter.discard()
        keys = self._decode(self._read_burst())
        if self._splitter.held == ESCAPE:  # The inner input has already waited for more.
            keys += self._splitter.flush()
        if self.has_cooked_lines:
            self.has_cooked_lines = False
            keys = [KeyPress(Keys.Enter, "\r") if key.key == Keys.ControlJ else key for key in keys]
        if self.bursts != "paste":
            return mark_bursts(keys) if self.bursts == "mark" else keys
        keys = paste_bursts(keys, continued=time.monotonic() < self._paste_ends_at)
        if keys and isinstance(keys[-1], BurstKey) and len(keys[-1].data) > _LONG_READ:
            self._paste_ends_at = time.monotonic() + _PASTE_GAP
        return keys

    def flush_keys(self) -> list[KeyPress]:
        keys = self._decode(self.inner.flush_keys()) + self._splitter.flush()
        if self._splitter.held and self._give_up_at is None:
            self._give_up_at = time.monotonic() + _LONGEST_STALL
        return keys

    @contextmanager
    def raw_mode(self) -> Iterator[None]:
        with self.inner.raw_mode():
            try:
                yield
            finally:
                self.link.release()

    @contextmanager
    def cooked_mode(self) -> Iterator[None]:
        self.link.release()
        with self.inner.cooked_mode():
            yield

    def attach(self, input_ready_callback: Callable[[], None]) -> AbstractContextManager[None]:
        return self.inner.attach(input_ready_callback)

    def detach(self) -> AbstractContextManager[None]:
        return self.inner.detach()

    def fileno(self) -> int:
        return self.inner.fileno()

    def typeahead_hash(self) -> str:
        return self.inner.typeahead_hash()

    def flush(self) -> None:
        self.inner.flush()

    def close(self) -> None:
        self.inner.close()

    @property
    def closed(self) -> bool:
        return self.inner.closed

    def __getattr__(self, name: str) -> Any:
        """The host still reaches its own input's extras, such as a pipe's `send_text`."""
        return getattr(self.inner, name)

    def _read_burst(self) -> list[KeyPress]:
        """Reads all that arrived together, which the inner input gives a kilobyte at a time."""
        keys = list(self.inner.read_keys())
        if self.bursts == "paste":
            deadline = time.monotonic() + 0.25
            while len(keys) >= _LONG_READ and time.monotonic() < deadline:
                if not is_readable(self.inner, _PASTE_GAP):
                    break
                keys += self.inner.read_keys()
        return keys

    def _decode(self, raw: list[KeyPress]) -> list[KeyPress]:
        keys: list[KeyPress] = []
        for key in raw:
            if key.key == Keys.CPRResponse:
                self.link.note_cursor_report()
            for item in self._splitter.feed(
                key, "" if key.key == Keys.BracketedPaste else key.data
            ):
                self._give_up_at = None
                if isinstance(item, EscapeSequence):
                    keys += self._interpret(item)
                elif item.key == Keys.ControlM and (chord := decode_key(item.data)):
                    # prompt_toolkit reads xterm's Shift+Enter and Ctrl+Enter as Enter.
                    keys += [*key_presses(chord)[:-1], item]
                else:
                    keys.append(item)
        return keys

    def _interpret(self, sequence: EscapeSequence[KeyPress]) -> list[KeyPress]:
        if self._host_binds(sequence):
            return list(sequence.keys)
        if chord := decode_key(sequence.text):
            return key_presses(chord)
        self.link.receive(sequence.text)
        return []

    def _host_binds(self, sequence: EscapeSequence[KeyPress]) -> bool:
        """Some hosts bind a key's escape sequence character by character."""
        bindings = self.link.app.key_bindings
        keys = tuple(press.key for press in sequence.keys)
        found = bindings.get_bindings_for_keys(keys) if bindings and keys else []
        return any(binding.keys == keys and binding.filter() for binding in found)
