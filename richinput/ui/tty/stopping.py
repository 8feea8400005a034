"""Ends the program from a signal handler, and leaves the terminal in good order."""

from __future__ import annotations

from asyncio import AbstractEventLoop, CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.application import get_app_or_none


@contextmanager
def stoppable() -> Iterator[Callable[[int], None]]:
    """Gives a function that ends the block with SystemExit, between two frames."""
    codes = []

    def stop(code: int) -> None:
        app = get_app_or_none()
        if app is None or app.loop is None:
            raise SystemExit(code)
        codes.append(code)
        app.loop.call_soon_threadsafe(_close_innermost, app.loop)

    try:
        yield stop
    except CancelledError:
        raise SystemExit(codes[0]) from None


def _close_innermost(loop: AbstractEventLoop) -> None:
    """One at a time: each application restores the modes that it found."""
    app = get_app_or_none()
    if app and app.is_running and not app.is_done:
        app.exit(exception=CancelledError())
    loop.call_later(0.02, _close_innermost, loop)
