"""A run of screen rows, and the ways between its cells and its source."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from richinput.lines.model import Row, Span
from richinput.text.metrics import Metrics, clusters


class Cell(NamedTuple):
    row: int
    column: int


class Piece(NamedTuple):
    """The rows that show text[start:end]. The offsets of their spans count from `start`."""

    start: int
    end: int
    # Where the next piece starts. For the last piece that is past the text's end.
    stop: int
    rows: Sequence[Row]
    # Source is one line, or a segment of a very long one. The others may stand for many lines.
    kind: Literal["source", "rendered", "fold"] = "source"

    def cell_of(self, position: int, metrics: Metrics) -> Cell:
        """Where the cursor shows for `position`: on its character, else after the one before."""
        offset = position - self.start
        best = (-1, -1, 0, 0, 0)  # Rank, offset, row, span, and characters into the span.
        for number, row in enumerate(self.rows):
            for index, span in enumerate(row.spans):
                if not 0 <= span.offset <= offset:
                    continue
                into = offset - span.offset
                if span.verbatim and into <= len(span.text):
                    found = (3 if into < len(span.text) else 2, 0, number, index, into)
                elif into:
                    found = (0, span.offset, number, index, len(span.text))
                else:
                    found = (1, -number, number, index, 0)
                if found[:2] > best[:2] or (found[:2] == best[:2] and found[0] != 1):
                    best = found
        _, _, number, index, into = best
        spans = self.rows[number].spans
        before = [span.text for span in spans[:index]] + [
            span.text[:into] for span in spans[index:][:1]
        ]
        return Cell(number, sum(map(metrics.width, before)))

    def position_at(self, cell: Cell, metrics: Metrics) -> int:
        """The source position of the character in `cell`, or of the nearest that has one."""
        for number in (*range(cell.row, -1, -1), *range(cell.row + 1, len(self.rows))):
            offset = _offset_at(self.rows[number], cell.column, metrics)
            if offset is not None:
                return min(self.end, self.start + offset)
        return self.start

    def shows(self, position: int, text: str) -> bool:
        """Whether the character at `position` has a cell of its own, as typed.

        A blank that ends a row or a line has the cell after the text before it.
        """
        offset, is_blank = position - self.start, not text[position : position + 1].strip(" \n")
        is_tab = text.startswith("\t", position)
        return any(
            span.offset <= offset < span.offset + len(span.text) + is_blank
            if span.verbatim
            else is_tab and span.offset == offset
            for row in self.rows
            for span in row.spans
        )

    def row_start(self, number: int) -> int | None:
        """The first source position that a row shows."""
        for span in self.rows[number].spans:
            if span.offset >= 0:
                return self.start + span.offset
        return None


def _offset_at(row: Row, column: int, metrics: Metrics) -> int | None:
    nearest: tuple[int, int] | None = None
    left = 0
    for span in row.spans:
        right = left + metrics.width(span.text)
        if span.offset >= 0:
            if left <= column < right:
                return span.offset + _characters_before(span, column - left, metrics)
            if column < left:
                found = (left - column, span.offset)
            else:
                found = (column - right + 1, span.offset + len(span.text) * span.verbatim)
            if nearest is None or found[0] <= nearest[0]:
                nearest = found
        left = right
    return nearest[1] if nearest else None


def _characters_before(span: Span, column: int, metrics: Metrics) -> int:
    count = 0
    for cluster in clusters(span.text) if span.verbatim else ():
        column -= metrics.width(cluster)
        if column < 0:
            break
        count += len(cluster)
    return count
