"""A Document that answers questions about lines without splitting its text."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from prompt_toolkit.document import Document

from richinput.text.line_index import LineIndex, line_end, line_start


class LazyDocument(Document):
    def __init__(self, document: Document, index: LineIndex) -> None:
        super().__init__(document.text, document.cursor_position, document.selection)
        self._index = index

    @property
    def lines(self) -> Any:
        return _Lines(self._index)

    @property
    def line_count(self) -> int:
        return self._index.count

    @property
    def cursor_position_row(self) -> int:
        return self._index.number_at(self.cursor_position)

    @property
    def cursor_position_col(self) -> int:
        return self.cursor_position - line_start(self.text, self.cursor_position)

    def translate_index_to_position(self, index: int) -> tuple[int, int]:
        return self._index.number_at(index), index - line_start(self.text, index)

    def translate_row_col_to_index(self, row: int, col: int) -> int:
        start = self._index.start_of(row)
        return min(start + max(0, col), line_end(self.text, start))


class _Lines(Sequence[str]):
    def __init__(self, index: LineIndex) -> None:
        self._index = index

    def __len__(self) -> int:
        return self._index.count

    def __getitem__(self, number: Any) -> Any:
        chosen = range(len(self))[number]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        start = self._index.start_of(chosen)
        return self._index.text[start : line_end(self._index.text, start)]
