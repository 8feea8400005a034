"""Asks the terminal about itself and waits, for output that is printed with no prompt running."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from richinput.terminal.capabilities import Capabilities, is_last_reply
from richinput.terminal.splitter import EscapeSequence, ReplySplitter
from richinput.terminal.tmux import ask_tmux, with_tmux_answer


def probe(timeout: float = 1.0) -> Capabilities:
    """Returns what the terminal says it can do. With none to ask, it goes by the environment."""
    found = Capabilities.from_environment()
    if found.queries and sys.platform != "win32":
        import termios

        with suppress(OSError, termios.error), open("/dev/tty", "r+b", buffering=0) as terminal:
            for reply in _ask(terminal.fileno(), found.queries, timeout):
                found = found.with_reply(reply)
    return with_tmux_answer(found, ask_tmux()) if found.multiplexer == "tmux" else found


def _ask(fd: int, queries: str, timeout: float) -> list[str]:
    from select import select

    replies: list[str] = []
    if os.tcgetpgrp(fd) != os.getpgrp():  # A background job would be stopped for reading.
        return replies
    with _unbuffered(fd):
        if select([fd], [], [], 0)[0]:  # Keys typed ahead are for the shell: we would eat them.
            return replies
        os.write(fd, queries.encode())
        splitter = ReplySplitter[str]()
        deadline = time.monotonic() + timeout
        while not (replies and is_last_reply(replies[-1])):
            wait = max(0, deadline - time.monotonic())
            # One byte at a time, to leave unread whatever is typed after the last reply.
            if not select([fd], [], [], wait)[0] or not (byte := os.read(fd, 1)):
                break
            items = splitter.feed(chr(byte[0]), chr(byte[0]))
            replies += [item.text for item in items if isinstance(item, EscapeSequence)]
    return replies


@contextmanager
def _unbuffered(fd: int) -> Iterator[None]:
    import termios
    import tty

    before = termios.tcgetattr(fd)
    tty.setcbreak(fd, termios.TCSANOW)
    try:
        yield
    finally:
        termios.tcsetattr(fd, termios.TCSANOW, before)
