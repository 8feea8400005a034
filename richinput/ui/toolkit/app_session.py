"""Checks that prompt_toolkit has the private names that we use, and reads a session's own."""

from __future__ import annotations

from typing import Any

import prompt_toolkit
from prompt_toolkit import PromptSession
from prompt_toolkit.application import Application, get_app_session
from prompt_toolkit.application.current import AppSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.input import Input, ansi_escape_sequences, typeahead
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.layout import processors
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.output import Output

from richinput.terminal.splitter import PASTE_START


def what_is_missing(app: Application[Any], buffer: Buffer) -> str:
    """Names the parts that this release of prompt_toolkit lacks, or gives "" if it has them all."""
    parser = Vt100Parser(lambda key: None)
    parser.feed(PASTE_START)  # It has a paste buffer only from then on.
    needed: list[tuple[object, str]] = [
        (app, "_on_resize _redraw _request_absolute_cursor_position context render_counter"),
        (app, "_running_in_terminal _running_in_terminal_f"),
        (app.key_processor, "_bindings arg key_buffer input_queue"),
        (app.key_processor, "before_key_press after_key_press"),
        (app.renderer, "last_rendered_screen rows_above_layout waiting_for_cpr"),
        (app.vi_state, "operator_arg operator_func temporary_navigation_mode"),
        (app.emacs_state, "current_recording"),
        (buffer, "_document_cache _open_file_in_editor _redo_stack"),
        (get_app_session(), "_input _output"),
        (parser, "_in_bracketed_paste _paste_buffer"),
        (Screen(), "data_buffer"),
        (processors, "_MergedProcessor"),
        (ansi_escape_sequences, "REVERSE_ANSI_SEQUENCES"),
        (typeahead, "store_typeahead"),
    ]
    missing = [
        name
        for owner, names in needed
        for name in names.split()
        # A property is not read, since that may raise.
        if name not in vars(owner) and not hasattr(type(owner), name)
    ]
    if not missing:
        return ""
    version = prompt_toolkit.__version__
    return f"richinput needs {', '.join(missing)}, which prompt_toolkit {version} lacks"


def existing_input(session: AppSession | PromptSession[Any]) -> Input | None:
    """The input that a prompt was given, or that an app session has. `input` would make one."""
    return getattr(session, "_input", None)


def existing_output(session: AppSession | PromptSession[Any]) -> Output | None:
    """The same for its output."""
    return getattr(session, "_output", None)
