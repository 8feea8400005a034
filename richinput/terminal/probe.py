"""Asks the terminal about itself and waits, for output that is printed with no prompt running."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress

from richinput.terminal import device
from richinput.terminal.capabilities import Capabilities, CellSizeSource, is_last_reply
from richinput.terminal.splitter import EscapeSequence, ReplySplitter
from richinput.terminal.tmux import ask_tmux, with_tmux_answer


def probe(timeout: float = 1.0) -> Capabilities:
    """Returns what the terminal says it can do. With none to ask, it goes by the environment."""
    found = Capabilities.from_environment()
    if found.queries:
        with suppress(OSError), ExitStack() as closing:
            source = os.open(device.INPUT_PATH, os.O_RDWR)
            closing.callback(os.close, source)
            sink = os.open(device.OUTPUT_PATH, os.O_RDWR)
            closing.callback(os.close, sink)
            found = found.with_cell_size(*device.cell_size(sink), CellSizeSource.DRIVER)
            if device.is_foreground(source):  # Reading would stop a background job.
                found = _ask(found, source, sink, timeout)
    return with_tmux_answer(found, ask_tmux()) if found.multiplexer == "tmux" else found


def _ask(found: Capabilities, source: int, sink: int, timeout: float) -> Capabilities:
    asked = ""
    with device.unbuffered(source), device.escape_codes_on(sink):
        # Keys typed ahead are for the shell, and we would have to read past them.
        while found.queries != asked and not device.has_input(source):
            asked = found.queries
            os.write(sink, asked.encode())
            for reply in _replies(source, time.monotonic() + timeout):
                found = found.with_reply(reply, *device.window_size(sink))
    return found


def _replies(source: int, deadline: float) -> Iterator[str]:
    """Reads a character at a time, to leave unread whatever is typed after the last reply."""
    splitter = ReplySplitter[str]()
    while device.has_input(source, max(0, deadline - time.monotonic())):
        if not (character := device.read_character(source)):
            return
        for item in splitter.feed(character, character):
            if isinstance(item, EscapeSequence):
                yield item.text
                if is_last_reply(item.text):
                    return
