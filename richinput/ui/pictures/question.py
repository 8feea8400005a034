"""Asks before a file outside the working directory is read."""

from __future__ import annotations

from prompt_toolkit.filters import Condition
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from richinput.lines.model import Line, Span
from richinput.media.jobs import File
from richinput.pictures.consent import ImageAccess
from richinput.ui.toolkit.key_processor import pending_keys

_INDENT = (Span("  "),)
_NOT_KEYS = (Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.SIGINT, Keys.Ignore)


class ConsentQuestion:
    """`y` allows exactly the files named. Any other key, or any change to them, closes it."""

    def __init__(self, access: ImageAccess) -> None:
        self._access = access
        self._files: list[File] = []
        self._references: dict[str, File] = {}
        self.key_bindings = KeyBindings()
        for key in (Keys.Any, Keys.Enter, Keys.Escape):
            self.key_bindings.add(
                key, filter=Condition(self._takes_key), eager=True, save_before=lambda event: False
            )(self._answer)

    def open(self) -> bool:
        """False if no file is waiting. Call it in the frame that draws `lines`, never on a key.

        A `y` that was typed ahead has not seen the names.
        """
        self._files, self._references = self._access.awaiting_consent(), self._access.files
        return bool(self._files)

    def close(self) -> None:
        self._files = []

    def is_open(self) -> bool:
        if self._files and self._references != self._access.files:
            self.close()
        return bool(self._files)

    def lines(self) -> list[Line]:
        if not self.is_open():
            return []
        these = "this file" if len(self._files) == 1 else f"these {len(self._files)} files"
        return [
            Line((Span(f"Read {these} from outside the working directory?", "alert.warning"),)),
            *(Line((Span(file.path),), _INDENT, _INDENT, "char") for file in self._files),
            Line((Span("y", "strong"), Span(" reads, any other key does not", "label"))),
        ]

    def _takes_key(self) -> bool:
        return self.is_open() and not any(press.key in _NOT_KEYS for press in pending_keys())

    def _answer(self, event: KeyPressEvent) -> None:
        if event.data in ("y", "Y"):
            self._access.allow(self._files)
        self.close()
        if event.key_sequence[0].key in (Keys.ControlC, Keys.BracketedPaste):
            event.app.key_processor.feed(event.key_sequence[0], first=True)
