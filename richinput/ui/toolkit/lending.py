"""The private parts of how an Application lends its terminal to another program."""

from __future__ import annotations

from asyncio import Task
from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer, EditReadOnlyBuffer


def holds_terminal(app: Application[Any]) -> bool:
    """Says whether `app` is running, and has not lent the terminal out with `in_terminal`."""
    return app.is_running and not app.is_done and not app._running_in_terminal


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
