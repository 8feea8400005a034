"""Ends or suspends the program from a signal handler, and leaves the terminal in good order."""

from __future__ import annotations

import signal
import sys
from asyncio import AbstractEventLoop, CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prompt_toolkit.application import get_app_or_none, run_in_terminal

from richinput.ui.toolkit.application import call_from_signal, holds_terminal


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


@contextmanager
def suspendable() -> Iterator[None]:
    """Meanwhile, SIGTSTP gives the terminal back before the process stops, as Ctrl+Z does."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGTSTP) != signal.SIG_DFL:
        yield
        return

    def stop_now() -> None:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, on_signal)

    def on_signal(*_: object) -> None:
        app = get_app_or_none()
        if app and holds_terminal(app):
            call_from_signal(app, lambda: run_in_terminal(stop_now))
        else:
            stop_now()

    signal.signal(signal.SIGTSTP, on_signal)
    try:
        yield
    finally:
        signal.signal(signal.SIGTSTP, signal.SIG_DFL)
