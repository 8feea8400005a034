"""What vi mode lacks in prompt_toolkit: a sign of the mode, our actions, and `.`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import dropwhile
from typing import Any

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.enums import EditingMode
from prompt_toolkit.filters import vi_mode, vi_navigation_mode, vi_selection_mode
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.key_binding.bindings.named_commands import get_by_name
from prompt_toolkit.key_binding.vi_state import InputMode
from prompt_toolkit.keys import Keys

from richinput.lines.model import Line, Row, Span
from richinput.lines.wrap import wrap
from richinput.text.line_index import line_end
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.table import KeyTable, PassedOn
from richinput.ui.toolkit.key_processor import is_mid_command, take_recorded_keys, watch_keys
from richinput.ui.tty.assembler import ESCAPE_SECONDS
from richinput.ui.tty.link import TerminalLink

_UNDO_AND_REDO = {Keys.ControlUnderscore, Keys.ControlR}


def use_vi_mode(app: Application[Any]) -> None:
    app.editing_mode = EditingMode.VI
    app.ttimeoutlen = min(app.ttimeoutlen, ESCAPE_SECONDS)  # Escape must change the mode at once.


def mode_name() -> str:
    """The vi mode of the running application, or "" if it has Emacs's keys."""
    if not vi_mode():
        return ""
    if vi_selection_mode():
        return "VISUAL"
    if vi_navigation_mode():
        return "NORMAL"
    is_replacing = get_app().vi_state.input_mode in (InputMode.REPLACE, InputMode.REPLACE_SINGLE)
    return "REPLACE" if is_replacing else "INSERT"


def open_line(field: Field) -> None:
    """Does `o` with the newline action, so that a list or a quote goes on."""
    get_app().vi_state.input_mode = InputMode.INSERT
    field.buffer.cursor_position = line_end(field.buffer.text, field.buffer.cursor_position)
    field.run("newline")


def run_on_visual(field: Field, action: str) -> None:
    """Runs an action as an operator. vi's selection also holds the cursor's character or line."""
    buffer = field.buffer
    ranges = list(buffer.document.selection_ranges())
    start = ranges[0][0]
    buffer.cursor_position = start
    buffer.start_selection()
    buffer.cursor_position += len(buffer.text[start : ranges[-1][1]].removesuffix("\n"))
    field.run(action)
    buffer.exit_selection()


class ViPrompt(Addon):
    """Names the mode under the draft. `v` selects, where a stock prompt would open $EDITOR."""

    def __init__(self) -> None:
        self.key_bindings = keys = KeyBindings()
        keys.add("v", filter=vi_navigation_mode)(lambda e: e.current_buffer.start_selection())
        opens_editor = vi_mode & ~vi_selection_mode
        keys.add("c-x", "c-e", filter=opens_editor)(get_by_name("edit-and-execute-command"))

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        name = mode_name()
        return wrap(Line((Span(f"-- {name} --", "label"),)), width, metrics) if name else ()


class ViRepeat(Addon):
    """Keeps the keys of the last command that changed the text.

    They are gathered by the Emacs macro recorder, which vi mode has no other use for.
    """

    def __init__(self, field: Field) -> None:
        self._field = field
        self._app: Application[Any] | None = None
        self._change: list[KeyPress] = []
        self._started_with: tuple[str, int] | None = None
        table = KeyTable(field.enabled)
        table.add(".", self._repeat, mode=vi_navigation_mode)
        self.key_bindings = table.bindings

    def begin_frame(self, link: TerminalLink) -> None:
        if link.app is not self._app:
            self.close()
            self._app = link.app
            self._stop_watching = watch_keys(link.app, self._before_key, self._after_key)

    def close(self) -> None:
        if self._app:
            self._app = None
            self._stop_watching()

    def _is_between_commands(self) -> bool:
        is_focused = get_app().current_buffer is self._field.buffer
        return vi_navigation_mode() and not is_mid_command() and is_focused

    def _before_key(self) -> None:
        if vi_mode() and self._is_between_commands():
            self._started_with = self._field.buffer.text, self._field.buffer.working_index
            self._field.vi_command = object()
            self._field.editor.history.end_word()
            get_app().emacs_state.start_macro()

    def _after_key(self) -> None:
        if not self._started_with or (vi_mode() and not self._is_between_commands()):
            return
        buffer = self._field.buffer
        (text, entry), self._started_with = self._started_with, None
        keys = [key for key in take_recorded_keys() if not isinstance(key, PassedOn)]
        command = _without_count(keys)
        is_edit = buffer.text != text and buffer.working_index == entry
        names = [key.key for key in command[:2]]
        steps_history = names[:1] == ["u"] or bool(_UNDO_AND_REDO & set(names))
        if is_edit and command and not steps_history:
            self._change = keys

    def _repeat(self, event: KeyPressEvent) -> None:
        keys = self._change
        if event.arg_present and keys:
            keys = [*map(KeyPress, str(event.arg)), *_without_count(keys)]
        event.key_processor.feed_multiple(keys, first=True)


def _without_count(keys: list[KeyPress]) -> list[KeyPress]:
    return list(dropwhile(lambda key: key.key.isdigit(), keys))
