"""Lends the terminal to the host, with everything so far printed and nothing drawn meanwhile."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from typing import Any

from prompt_toolkit.application import Application

from richinput.transcript.conversation import Conversation
from richinput.ui.toolkit.lending import is_lent, lent
from richinput.ui.transcript.display import Display
from richinput.ui.transcript.waiting import Waits, is_on, wait, wait_async
from richinput.ui.tty.link import TerminalLink

_POLL_SECONDS = 0.005
_CURSOR_REPORT_POLLS = 200


class Pause:
    """A context manager, for `with` or `async with`."""

    def __init__(self, conversation: Conversation, display: Display) -> None:
        self._conversation, self._display = conversation, display
        self._prompt: Application[Any] | None = None
        self._loan = ExitStack()

    def __enter__(self) -> None:
        try:
            wait(self._begin())
        except BaseException:
            self.__exit__()
            raise

    def __exit__(self, *error: object) -> None:
        wait(self._end())

    async def __aenter__(self) -> None:
        try:
            await wait_async(self._begin())
        except BaseException:
            await self.__aexit__()
            raise

    async def __aexit__(self, *error: object) -> None:
        await wait_async(self._end())

    def _begin(self) -> Waits:
        display = self._display
        with self._conversation.lock:
            display.pauses += 1
            if display.pauses > 1:
                return
        if prompt := display.prompt():
            self._prompt = prompt
            yield from _on_loop_of(prompt, lambda: self._borrow_from(prompt))
        yield from display.drain()

    def _end(self) -> Waits:
        try:
            if self._prompt:
                yield from _on_loop_of(self._prompt, self._loan.close)
        finally:
            with self._conversation.lock:
                self._display.pauses -= 1
                self._display.changed()

    def _borrow_from(self, prompt: Application[Any]) -> None:
        if not prompt.is_running or is_lent(prompt):
            return
        link = TerminalLink.of(prompt)
        for _ in range(_CURSOR_REPORT_POLLS if prompt.output.responds_to_cpr else 0):
            if prompt.renderer.waiting_for_cpr:
                link.wait_for(lambda: False, _POLL_SECONDS)
        link.remove_if_unused()
        self._loan.enter_context(lent(prompt))


def _on_loop_of(app: Application[Any], function: Callable[[], None]) -> Waits:
    """Calls `function` on the application's loop, unless the application ends first."""
    loop, called = app.loop, Future[None]()

    def call() -> None:
        try:
            function()
        finally:
            called.set_result(None)

    if is_on(loop):
        function()
    elif loop:
        with suppress(RuntimeError):  # The loop has closed.
            loop.call_soon_threadsafe(call, context=app.context and app.context.copy())
        while not called.done() and app.loop is loop:
            yield _POLL_SECONDS
