"""Gives a buffer of ours word-wise undo. prompt_toolkit's keeps a whole copy for each key."""

from __future__ import annotations

from collections.abc import Callable

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.editor.history import EditHistory
from richinput.ui.toolkit.buffers import replace_undo
from richinput.ui.toolkit.key_processor import pending_keys


class WordUndo:
    def __init__(self, buffer: Buffer) -> None:
        self.history = EditHistory(buffer.text)
        self._buffer = buffer
        self._caret = buffer.cursor_position
        self._key: object = None
        buffer.on_text_changed += self._record
        buffer.on_cursor_position_changed += self._note_caret
        replace_undo(
            buffer,
            lambda: self._restore(self.history.undo),
            lambda: self._restore(self.history.redo),
            self._forget,
        )

    def _record(self, buffer: Buffer) -> None:
        key = next(iter(pending_keys()), None)
        same_key = key is not None and key is self._key
        self.history.record(buffer.text, self._caret, buffer.cursor_position, same_key=same_key)
        self._key = key

    def _note_caret(self, buffer: Buffer) -> None:
        self._caret = buffer.cursor_position

    def _restore(self, step: Callable[[], int | None]) -> None:
        caret = None if self._buffer.read_only() else step()
        if caret is not None:
            self._buffer.document = Document(self.history.text, min(caret, len(self.history.text)))

    def _forget(self) -> None:
        self.history = EditHistory(self._buffer.text)
        self._note_caret(self._buffer)
