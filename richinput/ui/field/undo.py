"""Gives a buffer of ours word-wise undo. prompt_toolkit's keeps a whole copy for each key."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from prompt_toolkit.application import get_app_or_none
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from richinput.editor.history import EditHistory


class WordUndo:
    def __init__(self, buffer: Buffer) -> None:
        self.history = EditHistory(buffer.text)
        self._buffer = buffer
        self._caret = buffer.cursor_position
        self._key: object = None
        self._stock_reset = buffer.reset
        buffer.on_text_changed += self._record
        buffer.on_cursor_position_changed += self._note_caret
        # PromptSession and TextArea make their own buffer, so a subclass cannot be put in.
        vars(buffer).update(
            save_to_undo_stack=lambda clear_redo_stack=True: None,
            undo=lambda: self._restore(self.history.undo),
            redo=lambda: self._restore(self.history.redo),
            reset=self._reset,
        )

    def _record(self, buffer: Buffer) -> None:
        app = get_app_or_none()
        key = next(iter(app.key_processor.key_buffer), None) if app else None
        same_key = key is not None and key is self._key
        self.history.record(buffer.text, self._caret, buffer.cursor_position, same_key=same_key)
        self._key = key

    def _note_caret(self, buffer: Buffer) -> None:
        self._caret = buffer.cursor_position

    def _restore(self, step: Callable[[], int | None]) -> None:
        caret = None if self._buffer.read_only() else step()
        if caret is not None:
            self._buffer.document = Document(self.history.text, min(caret, len(self.history.text)))

    def _reset(self, *arguments: Any, **keywords: Any) -> None:
        self._stock_reset(*arguments, **keywords)
        self.history = EditHistory(self._buffer.text)
        self._note_caret(self._buffer)
