"""The event loop that times a transcript's frames, and timers on it that any thread can set."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import copy_context
from threading import Thread

from richinput.ui.transcript.waiting import is_on


@contextmanager
def background_loop() -> Iterator[asyncio.AbstractEventLoop]:
    """Runs a loop on a thread of its own, for a host that has none running between its prompts."""
    loop = asyncio.new_event_loop()
    thread = Thread(target=loop.run_forever, name="richinput-transcript", daemon=True)
    thread.start()
    try:
        yield loop
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


class Alarm:
    """Calls `ring` on the loop, once, at the earliest of the times that it has been set for."""

    def __init__(self, loop: asyncio.AbstractEventLoop, ring: Callable[[], None]) -> None:
        self._loop, self._ring, self._context = loop, ring, copy_context()
        self._timer: asyncio.TimerHandle | None = None
        self._is_stopped = False

    def set(self, seconds: float) -> None:
        when = self._loop.time() + max(0.0, seconds)
        if is_on(self._loop):
            self._set_for(when)
        else:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._set_for, when)

    def stop(self) -> None:
        self._is_stopped = True

    def _set_for(self, when: float) -> None:
        if self._timer and self._timer.when() <= when:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_at(when, self._on_timer, context=self._context)

    def _on_timer(self) -> None:
        self._timer = None
        if not self._is_stopped:
            self._ring()
