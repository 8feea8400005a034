"""The private parts of how an Application lends its terminal to another program."""

from __future__ import annotations

from asyncio import Task
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, EditReadOnlyBuffer


def is_lent(app: Application[Any]) -> bool:
    """Whether the application has stepped aside, as it does for `run_in_terminal`."""
    return app._running_in_terminal


@contextmanager
def lent(app: Application[Any]) -> Iterator[None]:
    """Does what `in_terminal` does, for code on the application's loop that cannot await.

    The caller first has to read any cursor report that is on its way, or it would be echoed.
    """
    assert app.loop is not None
    app._running_in_terminal_f = returned = app.loop.create_future()
    app.renderer.erase()
    app._running_in_terminal = True
    try:
        with app.input.detach(), app.input.cooked_mode():
            yield
    finally:
        app._running_in_terminal = False
        returned.set_result(None)
        if app.is_running:
            app.renderer.reset()
            app._request_absolute_cursor_position()
            app.invalidate()


def holds_terminal(app: Application[Any]) -> bool:
    """Says whether `app` is running, and has not lent the terminal out with `in_terminal`."""
    return app.is_running and not app.is_done and not is_lent(app)


def call_from_signal(app: Application[Any], action: Callable[[], object]) -> None:
    """Has a running `app` call `action` between two frames."""
    if app.loop and app.context is not None:
        app.loop.call_soon_threadsafe(action, context=app.context.copy())


def run_text_editor(buffer: Buffer, path: str) -> bool:
    """Runs $VISUAL, $EDITOR or one of the system's editors on a file. Says if it exited with 0."""
    return buffer._open_file_in_editor(path)


def replace_open_in_editor(buffer: Buffer, start: Callable[[bool], Task[None]]) -> None:
    """Replaces the method that the stock keys call. `start` is told whether to submit after."""

    def open_in_editor(validate_and_handle: bool = False) -> Task[None]:
        if buffer.read_only():
            raise EditReadOnlyBuffer
        return start(validate_and_handle)

    vars(buffer)["open_in_editor"] = open_in_editor
