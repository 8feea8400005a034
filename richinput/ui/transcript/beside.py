"""Finds a running prompt, for rows that have to be printed above it."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application, get_app_or_none, run_in_terminal

from richinput.transcript.activities import is_on
from richinput.transcript.printer import Prompt
from richinput.ui.toolkit.application import is_lent


def running_app() -> Application[Any] | None:
    """Gives the innermost running application."""
    app = get_app_or_none()
    return app if app and app.is_running else None


def prompt_of(app: Application[Any] | None) -> Prompt | None:
    if not (app and (loop := app.loop) and (context := app.context) is not None):
        return None
    return Prompt(
        loop, lambda send: loop.call_soon_threadsafe(run_in_terminal, send, context=context.copy())
    )


def waits_for_caller(app: Application[Any]) -> bool:
    """Whether the caller has the application's loop or its terminal."""
    return is_on(app.loop) or is_lent(app)
