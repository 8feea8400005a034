"""The undocumented parts of how prompt_toolkit takes input from a terminal."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.input import Input, ansi_escape_sequences, typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.terminal.splitter import PASTE_END


def sequence_for(key: Keys) -> str:
    """Returns what a terminal sends for `key`, or "" if prompt_toolkit knows of nothing."""
    return ansi_escape_sequences.REVERSE_ANSI_SEQUENCES.get(key, "")


def withdraw_key(app: Application[Any], key: KeyPress) -> None:
    """Takes `key` back from `app`, if it is still waiting there as the start of a binding."""
    waiting = app.key_processor.key_buffer
    waiting[:] = [other for other in waiting if other is not key]


def has_binding(app: Application[Any], keys: tuple[Keys | str, ...]) -> bool:
    """Says whether an active binding of anyone's has these keys, or starts with them."""
    bindings = app.key_processor._bindings
    found = bindings.get_bindings_for_keys(keys) + bindings.get_bindings_starting_with_keys(keys)
    return any(binding.keys[0] == keys[0] and binding.filter() for binding in found)


def parser_of(source: Input) -> Vt100Parser | None:
    """Returns the parser of an input that reads escape sequences. Old Windows inputs have none."""
    console_reader = getattr(source, "console_input_reader", None)
    return getattr(source, "vt100_parser", None) or getattr(console_reader, "_vt100_parser", None)


def take_unfinished_paste(parser: Vt100Parser) -> str:
    """Removes and returns the text of a paste so far. The paste's key will have only the rest.

    The parser searches all that it holds at every read, which is quadratic if it is left to grow.
    """
    if not parser._in_bracketed_paste:
        return ""
    held, kept = parser._paste_buffer, len(PASTE_END)  # The end mark may have begun to arrive.
    parser._paste_buffer = held[-kept:]
    return held[:-kept]


def return_unfinished_paste(parser: Vt100Parser, text: str) -> None:
    """Undoes `take_unfinished_paste`."""
    parser._paste_buffer = text + parser._paste_buffer


def deliver_keys(app: Application[Any], keys: list[KeyPress]) -> None:
    """Gives `app` keys that were read in its place. If it has ended, the next prompt gets them."""
    for key in keys:
        if key.key == Keys.CPRResponse:
            app.renderer.report_absolute_cursor_row(int(key.data[2:].partition(";")[0]))
    keys = [key for key in keys if key.key != Keys.CPRResponse]
    if not app.is_running:
        typeahead.store_typeahead(app.input, keys)
    elif keys:
        app.key_processor.feed_multiple(keys)
        if app.loop and app.context is not None and not app.is_done:
            app.loop.call_soon(app.key_processor.process_keys, context=app.context.copy())


def report_resize(app: Application[Any]) -> None:
    """Makes a running `app` erase itself and draw again, as SIGWINCH does."""
    app._on_resize()
