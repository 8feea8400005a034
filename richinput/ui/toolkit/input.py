"""The undocumented parts of how prompt_toolkit takes input from a terminal."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.input.ansi_escape_sequences import REVERSE_ANSI_SEQUENCES
from prompt_toolkit.input.typeahead import store_typeahead
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys


def sequence_for(key: Keys) -> str:
    """Returns what a terminal sends for `key`, or "" if prompt_toolkit knows of nothing."""
    return REVERSE_ANSI_SEQUENCES.get(key, "")


def deliver_keys(app: Application[Any], keys: list[KeyPress]) -> None:
    """Gives `app` keys that were read in its place. If it has ended, the next prompt gets them."""
    for key in keys:
        if key.key == Keys.CPRResponse:
            app.renderer.report_absolute_cursor_row(int(key.data[2:].partition(";")[0]))
    keys = [key for key in keys if key.key != Keys.CPRResponse]
    if not app.is_running:
        store_typeahead(app.input, keys)
    elif keys:
        app.key_processor.feed_multiple(keys)
        if app.loop and app.context and not app.is_done:
            app.loop.call_soon(app.key_processor.process_keys, context=app.context.copy())


def report_resize(app: Application[Any]) -> None:
    """Makes a running `app` erase itself and draw again, as SIGWINCH does."""
    app._on_resize()
