"""One reply, as the host feeds it."""

from __future__ import annotations

import asyncio
import sys
from collections.abc import Callable
from types import TracebackType
from typing import Any, TypeVar

from richinput.transcript.conversation import Conversation
from richinput.transcript.turn import Turn
from richinput.ui.transcript.display import Display

_T = TypeVar("_T")


class Reply:
    """An async context manager. Its methods can be called from any thread.

    If the block ends by an exception or a cancelled task, what has arrived stays, with a label.
    """

    def __init__(
        self, turn: Turn, conversation: Conversation, display: Display, on_start: Callable[[], None]
    ) -> None:
        self._turn, self._conversation, self._display = turn, conversation, display
        self._on_start = on_start
        self._task: asyncio.Task[Any] | None = None
        self._interrupted = self._has_started = False

    @property
    def source(self) -> str:
        """The answer's Markdown so far, exactly as it came, without the thinking."""
        return self._turn.source

    @property
    def ended(self) -> bool:
        """Whether it is over, cancelled or failed, so that a feeding thread can stop."""
        return self._turn.ended

    def text(self, delta: str | None) -> None:
        """Add to the answer."""
        self._take(self._turn.text, _checked(delta))

    def thinking(self, delta: str | None) -> None:
        """Add to the thinking."""
        self._take(self._turn.thinking, _checked(delta))

    def feed(self, event: object) -> None:
        """Take a provider's stream event, as an SDK object or a dict. Unknown ones are ignored."""
        self._take(self._turn.feed, event)

    def cancel(self) -> None:
        """Keep what has arrived, and ignore the rest.

        Called from outside the `async with` block, it also ends that block where it is waiting.
        """
        self._take(self._turn.end, asyncio.CancelledError())
        if task := self._task:
            try:
                is_inside = asyncio.current_task() is task
            except RuntimeError:
                is_inside = False
            if not is_inside:
                task.get_loop().call_soon_threadsafe(self._interrupt)

    async def __aenter__(self) -> Reply:
        self._task = asyncio.current_task()
        self._start()
        self._display.changed()
        return self

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> bool:
        task, self._task = self._task, None
        self._take(self._turn.end, error)
        is_our_own = self._interrupted and isinstance(error, asyncio.CancelledError)
        if sys.version_info >= (3, 11) and task and self._interrupted:
            is_our_own &= task.uncancel() == 0
        await self._display.catch_up()
        return is_our_own

    def _interrupt(self) -> None:
        if self._task and not self._interrupted:
            self._interrupted = True
            self._task.cancel()

    def _start(self) -> None:
        """A reply that is fed outside `async with` must be known too, or nothing would end it."""
        with self._conversation.lock:
            if not self._has_started:
                self._has_started = True
                self._on_start()

    def _take(self, method: Callable[[_T], None], argument: _T) -> None:
        with self._conversation.lock:
            self._start()
            method(argument)
        self._display.changed()


def _checked(delta: str | None) -> str:
    if not isinstance(delta, str | None):
        raise TypeError(f"expected a str, not {type(delta).__name__}; feed() takes events")
    return delta or ""
