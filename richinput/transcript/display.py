"""The frame loop: when a conversation is drawn on a terminal or a pipe, and how it waits."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from contextvars import copy_context
from math import inf
from threading import Condition, Thread, current_thread
from typing import Protocol

from richinput.config.options import Config, is_accessible
from richinput.transcript.conversation import FRAME_SECONDS, Conversation
from richinput.transcript.presenter import Destination, Presenter, Status, Update
from richinput.transcript.printer import Mode, Printer, Prompt, is_in_background

POLL_SECONDS = 0.04
# tmux folds a pane's rows at once, but reports its new size at most every quarter of a second.
_SETTLE_SECONDS = 0.34

# Code that waits in a coroutine or in a plain thread. It yields the seconds to sleep.
Waits = Generator[float, None, None]


def wait(waits: Waits) -> None:
    with closing(waits):
        for seconds in waits:
            time.sleep(seconds)


class Alarm(Protocol):
    """Rings once, at the earliest of the times that it has been set for. Any thread may set it."""

    def set(self, seconds: float) -> None: ...

    def stop(self) -> None: ...


MakeAlarm = Callable[[Callable[[], None]], Alarm]


class ThreadAlarm:
    """Calls `ring` on a thread of its own, for a host that has no event loop running."""

    def __init__(self, ring: Callable[[], None]) -> None:
        self._ring, self._context = ring, copy_context()
        self._change = Condition()
        self._due_at = inf
        self._thread: Thread | None = None
        self._is_stopped = False

    def set(self, seconds: float) -> None:
        with self._change:
            if (due_at := time.monotonic() + seconds) < self._due_at:
                self._due_at = due_at
                self._change.notify()
            if not (self._thread or self._is_stopped):
                self._thread = Thread(target=self._run, name="richinput-alarm", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Waits for a `ring` that is under way, but no longer than a second."""
        with self._change:
            self._is_stopped, thread = True, self._thread
            self._change.notify()
        if thread and thread is not current_thread():
            thread.join(1)

    def _run(self) -> None:
        try:
            while self._wait():
                self._context.copy().run(self._ring)
        except BaseException:
            self._thread = None  # The next `set` starts another.
            raise

    def _wait(self) -> bool:
        with self._change:
            while not self._is_stopped and (left := self._due_at - time.monotonic()) > 0:
                self._change.wait(None if left == inf else left)
            self._due_at = inf
            return not self._is_stopped


class Outlet(Protocol):
    """The terminal or pipe that is drawn on."""

    fd: int | None  # The terminal, if it is one.
    own_fd: int | None  # The same, if its modes are ours to set.

    def size(self) -> tuple[int, int]:
        """Gives its rows and columns."""

    def destination(self, config: Config, room: int) -> Destination:
        """Describes it for one frame, whose live rows may take `room` rows."""

    def write(self, text: str) -> None: ...


class Display:
    """Draws a conversation when its alarm rings. Changes that come close together share a frame.

    A subclass says what stands under the entries, and which mode the terminal needs.
    """

    def __init__(
        self,
        conversation: Conversation,
        outlet: Outlet,
        make_alarm: MakeAlarm,
        directory: str | None = None,
    ) -> None:
        self._conversation, self._outlet = conversation, outlet
        self._presenter = Presenter(conversation, self._ask_for_frame, directory)
        self._printer = Printer(outlet.write, outlet.own_fd)
        self._alarm = make_alarm(self.draw)
        self._is_requested = False
        self._next_frame_at = self._due_at = 0.0
        self._last_size: tuple[int, int] | None = None
        self._resized_at = -inf
        self._undo = ExitStack()
        self._undo.enter_context(self._printer.handling_ctrl_z(self._ask_for_frame))
        for stream in (sys.stdout, sys.stderr):
            self._undo.enter_context(self._printer.making_way_for(stream, self._ask_for_frame))

    def draw(self) -> None:
        raise NotImplementedError

    def is_late(self, seconds: float) -> bool:
        """Whether a frame that was asked for has been due for that long."""
        return self._is_requested and self._conversation.clock() > self._due_at + seconds

    def _status(self) -> Status | None:
        raise NotImplementedError

    def _mode(self) -> Mode:
        raise NotImplementedError

    def _ask_for_frame(self) -> None:
        if not self._is_requested:
            self._is_requested, now = True, self._conversation.clock()
            self._due_at = max(now, self._next_frame_at)
            self._alarm.set(self._due_at - now)

    def _print(self, prompt: Prompt | None) -> None:
        """Draws a frame straight on the outlet. Beside someone's `prompt`, none of it is live."""
        if prompt:
            self._printer.print_above(prompt, self._update(self._destination(room=0)))
            if self._printer.has_unsent_rows:
                self._alarm.set(FRAME_SECONDS)
        elif self._is_resizing() and self._printer.has_live_rows:
            self._alarm.set(POLL_SECONDS)
        else:
            room = 0 if is_in_background(self._outlet.fd) else max(1, self._outlet.size()[0] - 1)
            destination = self._destination(room)
            with self._conversation.lock:
                mode, update = self._mode(), self._update(destination)
            self._printer.paint(update, destination, mode)

    def _update(self, destination: Destination) -> Update:
        """Makes a frame, and sets the alarm for when the next is due even if nothing arrives."""
        conversation = self._conversation
        with conversation.lock:
            self._is_requested, now = False, conversation.clock()
            update = self._presenter.update(destination, self._status())
            self._next_frame_at = now + conversation.frame_seconds
            if (delay := conversation.next_frame()) is not None:
                self._alarm.set(delay)
        return update

    def _destination(self, room: int) -> Destination:
        config = self._conversation.config
        return self._outlet.destination(config, 0 if is_accessible(config) else room)

    def _is_resizing(self) -> bool:
        """Live rows are erased by counting how they have folded, which needs the true width.

        During a drag the reported width lags behind, and a count that is too high erases printed
        rows. So nothing is drawn until the size has stood still.
        """
        size, now = self._outlet.size(), self._conversation.clock()
        if self._last_size not in (None, size):
            self._resized_at = now
        self._last_size = size
        return now < self._resized_at + _SETTLE_SECONDS
