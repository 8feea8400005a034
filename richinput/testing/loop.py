"""An event loop that runs only when told to, and knows when it has nothing left to do."""

from __future__ import annotations

import asyncio
import selectors
import time
from collections.abc import Callable
from typing import Any

# A timer this near is work in progress, such as a coalesced repaint, and not a timeout.
_NEAR = 0.05
# The most that such timers may move the clock in one step: less than the Escape timeout.
_MOST_DRIFT = 0.4
_PATIENCE = 60.0


class _Selector(selectors.SelectSelector):
    """Calls `when_idle` in place of blocking."""

    def __init__(self, when_idle: Callable[[float | None], None]) -> None:
        super().__init__()
        self._when_idle = when_idle
        self.deadline = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, Any]]:
        if time.monotonic() > self.deadline:
            self.deadline = float("inf")
            raise TimeoutError("the application never became idle")
        events = super().select(0)
        if not events and timeout != 0:
            self._when_idle(timeout)
        return events

    def block(self, seconds: float) -> None:
        super().select(seconds)


class SteppedLoop(asyncio.SelectorEventLoop):
    """An event loop whose clock stands still between steps, so that scripts are repeatable."""

    def __init__(self) -> None:
        self._now = self._until = self._limit = 0.0
        self._waiter = _Selector(self._idle)
        super().__init__(self._waiter)

    def time(self) -> float:
        return self._now

    def settle(self, seconds: float = 0) -> None:
        """Let `seconds` pass, then run until nothing is ready or about to be."""
        self._until = self._now + seconds
        self._limit = self._until + _MOST_DRIFT
        self._waiter.deadline = time.monotonic() + _PATIENCE
        self.run_forever()

    def wait_for_threads(self, seconds: float) -> None:
        """Block until another thread or process has something for us, at most for `seconds`."""
        started = time.monotonic()
        self._waiter.block(seconds)
        self.settle(time.monotonic() - started)

    def _idle(self, next_timer: float | None) -> None:
        due = float("inf") if next_timer is None else self._now + next_timer
        if due <= self._until or (due <= self._now + _NEAR and due <= self._limit):
            self._now = due
        else:
            self._now = max(self._now, self._until)
            self.stop()
