"""Keeps a host's suggestions working while our closers follow the caret.

prompt_toolkit suggests a sequel to the whole text, and only with the caret at its end.
"""

from __future__ import annotations

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition

from richinput.editor import Edit
from richinput.ui.field.state import Addon, Field
from richinput.ui.keys.table import INSERTING, KeyTable


class PairSuggestions(Addon):
    """Asks the host about the text before the caret, and keeps the answer in the field."""

    def __init__(self, field: Field) -> None:
        self._field = field
        field.buffer.on_text_insert += self._on_insert
        table = KeyTable(field.enabled)
        is_shown = Condition(lambda: bool(field.suggestion()))
        for name in ("right", "c-e", "c-f"):
            table.add(name, lambda _: self._accept(), is_shown, mode=INSERTING)
        self.key_bindings = table.bindings

    def close(self) -> None:
        self._field.buffer.on_text_insert -= self._on_insert

    def _on_insert(self, buffer: Buffer) -> None:
        text, caret = buffer.text, buffer.cursor_position
        if buffer.auto_suggest and caret < len(text) and self._field.enabled():
            span = self._field.editor.assistance.unfinished()
            if span and span.end == len(text) and "\n" not in text[caret:]:
                get_app().create_background_task(self._ask(buffer, buffer.document))

    async def _ask(self, buffer: Buffer, document: Document) -> None:
        if buffer.auto_suggest and buffer.document == document:
            typed = Document(document.text_before_cursor)
            answer = await buffer.auto_suggest.get_suggestion_async(buffer, typed)
            if answer and buffer.document == document:
                self._field.suggested = document, answer.text
                get_app().invalidate()

    def _accept(self) -> None:
        """The suggestion brings its own closers, so it replaces ours."""
        buffer, text = self._field.buffer, self._field.suggestion()
        self._field.apply(lambda: Edit.replacing(buffer.cursor_position, len(buffer.text), text))
