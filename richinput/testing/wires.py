"""The input and output that join an application to the emulator."""

from __future__ import annotations

import codecs
import io
from asyncio import AbstractEventLoop
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TextIO, cast
from uuid import uuid4

from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import DummyInput
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.output import Output
from prompt_toolkit.output.vt100 import Vt100_Output

from richinput.testing.emulator import Emulator


class ScriptedInput(DummyInput):
    """Feeds what is sent to prompt_toolkit's own parser. Unlike a pipe, it never fills up."""

    def __init__(self, loop: AbstractEventLoop) -> None:
        self._loop = loop
        self._name = f"scripted-{uuid4()}"
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._unread = ""
        self._keys: list[KeyPress] = []
        self.vt100_parser = Vt100Parser(lambda key: self._keys.append(key))
        self._reader: Callable[[], None] | None = None

    def send(self, data: bytes | str) -> None:
        self._unread += data if isinstance(data, str) else self._decoder.decode(data)
        self._loop.call_soon_threadsafe(self._wake_reader)

    def read_keys(self) -> list[KeyPress]:
        text, self._unread = self._unread, ""
        self.vt100_parser.feed(text)
        return self._take_keys()

    def flush_keys(self) -> list[KeyPress]:
        self.vt100_parser.flush()
        return self._take_keys()

    @contextmanager
    def attach(self, input_ready_callback: Callable[[], None] | None) -> Iterator[None]:
        previous, self._reader = self._reader, input_ready_callback
        self._loop.call_soon(self._wake_reader)
        try:
            yield
        finally:
            self._reader = previous
            self._loop.call_soon(self._wake_reader)

    def detach(self) -> AbstractContextManager[None]:
        return self.attach(None)

    def typeahead_hash(self) -> str:
        return self._name

    @property
    def closed(self) -> bool:
        return False

    def _wake_reader(self) -> None:
        if self._reader and self._unread:
            self._reader()

    def _take_keys(self) -> list[KeyPress]:
        keys, self._keys = self._keys, []
        return keys


class _EmulatorStream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator

    def write(self, text: str) -> int:
        # A terminal's driver turns LF into CR LF, even in prompt_toolkit's raw mode.
        self._emulator.feed(text.replace("\n", "\r\n").encode("utf-8", "replace"))
        return len(text)

    def isatty(self) -> bool:
        return True


def emulated_output(emulator: Emulator) -> Output:
    def size() -> Size:
        columns, rows = emulator.core.size
        return Size(rows=rows, columns=columns)

    return Vt100_Output(cast(TextIO, _EmulatorStream(emulator)), size, term="xterm-256color")
