"""vi's `.`, which prompt_toolkit lacks, for our own prompt and widget."""

from __future__ import annotations

from itertools import dropwhile
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.filters import vi_mode, vi_navigation_mode
from prompt_toolkit.key_binding import KeyPress, KeyPressEvent

from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.table import KeyTable, PassedOn
from richinput.ui.tty.link import TerminalLink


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
            link.app.key_processor.before_key_press += self._before_key
            link.app.key_processor.after_key_press += self._after_key

    def close(self) -> None:
        app, self._app = self._app, None
        if app:
            app.key_processor.before_key_press -= self._before_key
            app.key_processor.after_key_press -= self._after_key

    def _is_between_commands(self, app: Application[Any]) -> bool:
        processor = app.key_processor
        is_pending = processor.arg or processor.key_buffer or app.vi_state.temporary_navigation_mode
        return vi_navigation_mode() and not is_pending and app.current_buffer is self._field.buffer

    def _before_key(self, _: object) -> None:
        app, buffer = self._app, self._field.buffer
        if app and vi_mode() and self._is_between_commands(app):
            self._started_with = buffer.text, buffer.working_index
            app.emacs_state.start_macro()

    def _after_key(self, _: object) -> None:
        app, buffer = self._app, self._field.buffer
        if not (app and self._started_with and (self._is_between_commands(app) or not vi_mode())):
            return
        (text, entry), self._started_with = self._started_with, None
        recorded, app.emacs_state.current_recording = app.emacs_state.current_recording or [], None
        keys = [key for key in recorded if not isinstance(key, PassedOn)]
        command = _without_count(keys)
        is_edit = buffer.text != text and buffer.working_index == entry
        if is_edit and command and command[0].key != "u":
            self._change = keys

    def _repeat(self, event: KeyPressEvent) -> None:
        keys = self._change
        if event.arg_present and keys:
            keys = [*map(KeyPress, str(event.arg)), *_without_count(keys)]
        event.key_processor.feed_multiple(keys, first=True)


def _without_count(keys: list[KeyPress]) -> list[KeyPress]:
    return list(dropwhile(lambda key: key.key.isdigit(), keys))
