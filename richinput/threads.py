"""Runs a call that may never return, such as one that waits for input or for another program."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from threading import Thread
from typing import TypeVar

_T = TypeVar("_T")


def on_a_thread(function: Callable[[], _T], name: str) -> Future[_T]:
    """Unlike an executor's, this thread lets the program end while the call still waits."""
    outcome: Future[_T] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            result = function()
        except BaseException as error:
            outcome.set_exception(error)
        else:
            outcome.set_result(result)

    Thread(target=copy_context().run, args=[run], name=name, daemon=True).start()
    return outcome
