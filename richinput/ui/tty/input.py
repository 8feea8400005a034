"""An application's input, with replies taken out, new key encodings read and bursts marked."""

from __future__ import annotations

import time
from asyncio import TimerHandle
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING, Any

from prompt_toolkit.input import Input
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.terminal.device import backspace_sends_delete, has_input, terminal_fd
from richinput.terminal.keyboard import CONTROL, Chord, decode_key
from richinput.terminal.splitter import EscapeSequence
from richinput.ui.toolkit.input import deliver_keys
from richinput.ui.tty.assembler import Assembler, Item, KeyReader
from richinput.ui.tty.bursts import BurstKey, Bursts, with_bursts
from richinput.ui.tty.chords import key_presses

if TYPE_CHECKING:
    from richinput.ui.tty.link import TerminalLink

# A long paste comes in pieces at most this many seconds apart. No finger is as quick.
_PASTE_GAP = 0.02
_LONG_READ = 256


def is_readable(source: Input, seconds: float = 0) -> bool:
    """Says whether a terminal has input, waiting up to `seconds`. Any other source has none."""
    fd = terminal_fd(source)
    return fd is not None and not source.closed and has_input(fd, seconds)


class LinkedInput(Input):
    """Wraps the host's input. `link` gets each reply, and is told when others get the terminal."""

    def __init__(self, source: Input, link: TerminalLink) -> None:
        # An application that runs inside another goes on from what that one has read.
        outer = source if isinstance(source, LinkedInput) else None
        self.inner: Input = outer.inner if outer else source
        self._reader: KeyReader = outer._reader if outer else KeyReader(source)
        self._assembler: Assembler = outer._assembler if outer else Assembler()
        self.link = link
        self.bursts: Bursts = "mark" if terminal_fd(self.inner) is not None else "off"
        # The terminal's line editor has turned each Enter in the next read into Ctrl+J.
        self.has_cooked_lines = False
        self._paste_ends_at = 0.0
        self._timer: TimerHandle | None = None

    def read_keys(self) -> list[KeyPress]:
        if self._timer:
            self._timer.cancel()
        keys = self._decode(self._assembler.feed(self._read_burst(), self.link.app))
        if self.has_cooked_lines:
            self.has_cooked_lines = False
            keys = [KeyPress(Keys.Enter, "\r") if key.key == Keys.ControlJ else key for key in keys]
        keys = with_bursts(keys, self.bursts, continued=time.monotonic() < self._paste_ends_at)
        length = sum(len(key.data) for key in keys if isinstance(key, BurstKey))
        if length > _LONG_READ and isinstance(keys[-1], BurstKey):
            self._paste_ends_at = time.monotonic() + _PASTE_GAP
        return keys

    def flush_keys(self) -> list[KeyPress]:
        app = self.link.app
        keys = self._decode(self._assembler.pause(self.inner.flush_keys(), app))
        if app.loop and (due := self._assembler.give_up_at) is not None:
            self._timer = app.loop.call_at(
                due, lambda: deliver_keys(app, self._assembler.give_up())
            )
        return keys

    def hand_over(self) -> None:
        """Leaves a paste that is still arriving with the host's input, for whoever reads next."""
        if self._timer:
            self._timer.cancel()
        self._reader.put_back()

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
        keys = self._reader.read()
        if self.bursts in ("paste", "edit"):
            deadline = time.monotonic() + 0.25
            while len(keys) >= _LONG_READ and time.monotonic() < deadline:
                if not is_readable(self.inner, _PASTE_GAP):
                    break
                keys += self._reader.read()
        return keys

    def _decode(self, items: list[Item]) -> list[KeyPress]:
        keys: list[KeyPress] = []
        for item in items:
            if isinstance(item, EscapeSequence):
                keys += self._interpret(item)
            elif item.key == Keys.ControlM and isinstance(chord := decode_key(item.data), Chord):
                # prompt_toolkit reads xterm's Shift+Enter and Ctrl+Enter as Enter.
                keys += [*key_presses(chord)[:-1], item]
            elif item.data == "\b" and self._is_control_backspace(keys[-1:]):
                keys += key_presses(Chord("backspace", CONTROL))
            else:
                keys.append(item)
                if item.key == Keys.CPRResponse:
                    self.link.note_cursor_report()
        return keys

    def _is_control_backspace(self, before: list[KeyPress]) -> bool:
        fd = terminal_fd(self.inner)
        has_alt = any(key.key == Keys.Escape for key in before)
        return fd is not None and not has_alt and backspace_sends_delete(fd)

    def _interpret(self, sequence: EscapeSequence[KeyPress]) -> list[KeyPress]:
        if self._host_binds(sequence):
            return list(sequence.keys)
        match decode_key(sequence.text):
            case Chord() as chord:
                return key_presses(chord)
            case str() as text:
                return [KeyPress(character) for character in text]
        self.link.receive(sequence.text)
        return []

    def _host_binds(self, sequence: EscapeSequence[KeyPress]) -> bool:
        """Some hosts bind a key's escape sequence character by character."""
        bindings = self.link.app.key_bindings
        keys = tuple(press.key for press in sequence.keys)
        found = bindings.get_bindings_for_keys(keys) if bindings and keys else []
        return any(binding.keys == keys and binding.filter() for binding in found)
