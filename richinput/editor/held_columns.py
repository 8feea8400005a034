"""Keeps the columns of a table from narrowing while the caret is in it."""

from __future__ import annotations

from typing import NamedTuple

from richinput.editor.draft import Draft
from richinput.rendering.options import Options
from richinput.text.metrics import Metrics


class EditedTable(NamedTuple):
    # The number of the chunk that the caret is in.
    number: int
    is_in_pieces: bool
    widths: tuple[int, ...]

    def chunks(self, draft: Draft) -> range:
        """The numbers of the chunks that hold it, as far as they are parsed by now."""
        if self.is_in_pieces:
            return draft.block_around(self.number)
        return range(self.number, self.number + 1)


class HeldColumns:
    def __init__(self) -> None:
        self._table: object = None
        self._widths: tuple[int, ...] = ()

    def around(
        self, draft: Draft, caret: int, options: Options, width: int, metrics: Metrics
    ) -> EditedTable | None:
        """The table that holds the caret, if one does. Any other table's widths are let go."""
        held, self._table = self._table, None
        number = draft.index.find(caret)
        if number is None:
            return None
        chunk, starts = draft.index.chunks[number], draft.index.starts
        if chunk.oversized or "|" not in chunk.prologue + chunk.source:
            return None

        from richinput.rendering.chunks import edited_table_widths
        from richinput.syntax.blocks import leaves_of

        offset = caret - starts[number]
        leaf = next((leaf for leaf in leaves_of(chunk) if offset <= leaf.lines[-1].end), None)
        if leaf is None or leaf.kind != "table":
            return None
        table = EditedTable(number, leaf.first_line < 0 or chunk.cut_leaf == "table", ())
        self._table = starts[table.chunks(draft).start], table.is_in_pieces or leaf.first_line
        options = options._replace(table_widths=self._widths if self._table == held else ())
        self._widths = edited_table_widths(chunk, leaf, options, width, metrics)
        return table._replace(widths=self._widths)
