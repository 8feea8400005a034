"""A run of screen rows, and the ways between its cells and its source."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from richinput.lines.model import Row, Span, Spans
from richinput.lines.spans import part
from richinput.text.graphemes import next_boundary
from richinput.text.metrics import Metrics, clusters
from richinput.text.ranges import Range

_SEGMENT_LENGTH = 4096
_LONGEST_WORD = 200
# The places where a cursor could show, from the worst to the best.
_AFTER_EARLIER_TEXT, _ON_ITS_DRAWING, _AFTER_TYPED_TEXT, _ON_ITS_CHARACTER = range(4)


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
        best, number, index, into = (-1, 0), 0, 0, 0
        for row_number, row in enumerate(self.rows):
            for span_index, span in enumerate(row.spans):
                if not 0 <= span.offset <= offset:
                    continue
                distance = offset - span.offset
                if span.verbatim and distance < len(span.text):
                    rank = (_ON_ITS_CHARACTER, 0)
                elif span.verbatim and distance == len(span.text):
                    rank = (_AFTER_TYPED_TEXT, 0)
                elif distance == 0:
                    rank = (_ON_ITS_DRAWING, 0)
                else:
                    rank, distance = (_AFTER_EARLIER_TEXT, span.offset), len(span.text)
                # Of equals the last wins, but a drawing has its cursor at its first span.
                if rank > best or (rank == best and rank[0] != _ON_ITS_DRAWING):
                    best, number, index, into = rank, row_number, span_index, distance
        spans = self.rows[number].spans
        column = sum([metrics.width(span.text) for span in spans[:index]])
        return Cell(number, column + metrics.width(spans[index].text[:into]) if spans else 0)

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
        offset, character = position - self.start, text[position : position + 1]
        cells_after = 0 if character.strip(" \n") else 1
        return any(
            span.offset <= offset < span.offset + len(span.text) + cells_after
            if span.verbatim
            else character == "\t" and span.offset == offset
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
                end = span.offset + len(span.text) if span.verbatim else span.offset
                found = (column - right + 1, end)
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


def segment_at(text: str, line: Range, position: int) -> Range:
    """A very long line is wrapped in segments, so that showing part of it costs only that part."""

    def start_of(number: int) -> int:
        if not number:
            return line.start
        nominal = line.start + number * _SEGMENT_LENGTH
        if nominal + 2 * _LONGEST_WORD >= line.end:
            return line.end
        space = text.find(" ", nominal, nominal + _LONGEST_WORD)
        return next_boundary(text, max(space, nominal))

    number = (position - line.start) // _SEGMENT_LENGTH
    if position < start_of(number) or start_of(number) == line.end:
        number -= 1
    return Range(start_of(number), start_of(number + 1))


def spans_between(spans: Spans, start: int, end: int, length: int) -> Spans:
    """What shows offsets `start` to `end` of a line of `length`, with offsets from `start`."""
    taken = []
    reached = 0
    for span in spans:
        if span.offset < 0:
            if start <= reached < end or reached == end == length:
                taken.append(span)
            continue
        reached = span.offset + (len(span.text) if span.verbatim else 1)
        if start < reached and span.offset < end:
            shown = (
                part(span, max(0, start - span.offset), end - span.offset)
                if span.verbatim
                else span
            )
            taken.append(Span(shown.text, shown.role, shown.offset - start, shown.verbatim))
    return tuple(taken)
