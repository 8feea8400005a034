"""What the user sends, and the queue in which it waits for the host."""

from __future__ import annotations

import os
import re
from collections import deque
from collections.abc import Collection
from concurrent.futures import Future
from dataclasses import dataclass
from threading import Lock

_COMMAND = re.compile(r"/(\S+)\s*")
_COMMAND_NAME = re.compile(r"\w[\w:-]*")


@dataclass(frozen=True)
class Message:
    """One message from the user of a `Chat`. `text` is exactly what was sent.

    `command` is the name without its slash, or None for an ordinary message, and `argument` is
    what follows it. `files` were mentioned with `@`, and `images` are shown in the text. Both are
    real paths that may be read.
    """

    text: str
    command: str | None = None
    argument: str = ""
    files: tuple[str, ...] = ()
    images: tuple[str, ...] = ()


class UnknownCommand(Exception):
    """Its text is the hint for the user."""


def split_command(text: str, commands: Collection[str]) -> tuple[str | None, str]:
    """Gives the command and its argument. Raises `UnknownCommand` for a name that is none."""
    found = _COMMAND.match(text)
    if not (found and commands):
        return None, ""
    name = found[1]
    if name in commands:
        return name, text[found.end() :].rstrip()
    if _COMMAND_NAME.fullmatch(name) and not os.path.exists(f"/{name}"):
        raise UnknownCommand(f"Unknown command /{name} · a space before it sends it as text")
    return None, ""


class Inbox:
    """The messages that the host has not taken yet. The input may be on another thread."""

    def __init__(self) -> None:
        self.is_ending = False  # No more is given once the queue is empty.
        self.failure: Exception | None = None  # What stopped the input, for the host to raise.
        self.unsent: list[Message] = []  # They were still waiting when the chat ended.
        self._queue: deque[Message] = deque()
        self._waiter: Future[None] | None = None
        self._lock = Lock()

    @property
    def host_is_busy(self) -> bool:
        return self._waiter is None or self._waiter.cancelled()

    @property
    def queued(self) -> list[Message]:
        """Those that have to wait, which a message on its way to an idle host does not."""
        with self._lock:
            return [*self._queue][0 if self.host_is_busy else 1 :]

    def put(self, message: Message) -> None:
        with self._lock:
            self._queue.append(message)
            self.is_ending = False

    def take_back(self) -> Message | None:
        with self._lock:
            return self._queue.pop() if self._queue else None

    def end(self, *, at_once: bool = False) -> None:
        with self._lock:
            self.is_ending = True
            if at_once:
                self.unsent += self._queue
                self._queue.clear()
        self.announce()

    def announce(self) -> None:
        """Wakes the host, if it is waiting and there is something to tell it."""
        with self._lock:
            waiter = self._waiter
            is_due = self._queue or self.is_ending
            if is_due and waiter and not waiter.done() and waiter.set_running_or_notify_cancel():
                waiter.set_result(None)

    def arrival(self) -> Future[None]:
        """Gives a future that is done when it is worth calling `take`."""
        waiter = self._waiter = Future()
        self.announce()
        return waiter

    def take(self) -> Message | None:
        with self._lock:
            self._waiter = None
            return self._queue.popleft() if self._queue else None
