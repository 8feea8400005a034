"""Which parts of a draft show rendered and which as source, for one caret and one width."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from richinput.editor.draft import NEARBY, Draft, Range
from richinput.editor.folds import folded_line
from richinput.editor.layouts import Layouts
from richinput.editor.long_lines import segment_at, spans_between
from richinput.editor.pieces import Cell, Piece
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import blank, split_at_column, width_of
from richinput.rendering.options import Options
from richinput.syntax.model import MAX_LINE_LENGTH, Chunk
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics

# Roughly, the small chunks that one frame may parse.
FRAME_BUDGET = 150
_NARROWEST_BLOCK = 8

# Gives a source line, which starts at the offset, whatever its host adds.
Decorator = Callable[[int, Line], Line]


class Focus(NamedTuple):
    """`unfinished` is the pair being typed, if only its closers, all ours, follow the caret."""

    caret: int
    selection: Range | None = None
    unfinished: Range | None = None

    @property
    def typed(self) -> Range:
        return self.unfinished or Range(self.caret, self.caret)


class RowPlace(NamedTuple):
    piece: Piece
    number: int


@dataclass
class Projection:
    """Made afresh for each state, and asked only about what is near the screen.

    With no `focus` every block is closed. Nothing from `source_from` on is rendered, nor is a
    chunk with a line that starts with `comment`.
    """

    draft: Draft
    layouts: Layouts
    options: Options
    width: int
    metrics: Metrics
    focus: Focus | None
    source_from: int | None = None
    comment: str = ""
    decorate: Decorator | None = None
    budget: int = FRAME_BUDGET
    _pieces: dict[int, Piece] = field(default_factory=dict)
    _closes: dict[int, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._open = range(0)
        self._typed_chunk: int | None = None
        self._folds = self.draft.folds if self.source_from != 0 and self.focus else []
        if self.focus:
            self._open_around(self.focus)
        self.options = self.options._replace(references=self.draft.index.references)

    def piece_at(self, position: int) -> Piece:
        piece = self._pieces.get(position)
        if piece is None:
            piece = self._folded(position) or self._rendered(position) or self._source(position)
            for known in (position, piece.start, piece.stop - 1):
                self._pieces[known] = piece
        return piece

    def place_of(self, position: int) -> tuple[RowPlace, int]:
        """The row and the column at which the cursor shows for `position`."""
        piece = self.piece_at(position)
        cell: Cell = piece.cell_of(position, self.metrics)
        return RowPlace(piece, cell.row), cell.column

    def rows_after(self, place: RowPlace) -> Iterator[RowPlace]:
        piece, first = place.piece, place.number + 1
        while True:
            yield from (RowPlace(piece, number) for number in range(first, len(piece.rows)))
            if piece.stop > len(self.draft.text):
                return
            piece, first = self.piece_at(piece.stop), 0

    def rows_before(self, place: RowPlace) -> Iterator[RowPlace]:
        """Nearest first."""
        piece, count = place
        while True:
            yield from (RowPlace(piece, number) for number in reversed(range(count)))
            if not piece.start:
                return
            piece = self.piece_at(piece.start - 1)
            count = len(piece.rows)

    def styled_line(self, start: int) -> Line:
        """The source line that starts at `start`."""
        text = self.draft.text
        if self.comment and text.startswith(self.comment, start):
            return Line((Span(text[start : line_end(text, start)], "label", 0, True),))
        found = None if self.draft.is_too_long else self.draft.chunk_at(start)
        is_plain = self.source_from is not None and 0 < self.source_from <= start
        if not found or found[1].kind == "gap" or found[1].oversized or is_plain:
            return _plain(text[start : line_end(text, start)])
        return self.layouts.source_lines(found[1], self.options)[text.count("\n", found[0], start)]

    def _chunk_number(self, position: int) -> int | None:
        """Parses up to `position` if the budget allows."""
        draft, index = self.draft, self.draft.index
        if draft.is_too_long:
            return None
        if position >= index.frontier:
            index.extend(position, budget=0)
            if position - index.frontier <= NEARBY:
                self.budget = index.extend(position, self.budget)
            if index.frontier <= position and index.frontier < len(draft.text):
                draft.awaited = max(draft.awaited or 0, position)
        return index.find(position)

    def _open_around(self, focus: Focus) -> None:
        start, end = focus.selection or (focus.caret, focus.caret)
        self._folds = [f for f in self._folds if not (start < f.end and f.start <= end)]
        index = self.draft.index
        last = self._chunk_number(end)
        first = index.find(start)
        if first is None:
            return
        chunk = index.chunks[first]
        at_end = focus.typed.end == index.starts[first] + _length(chunk)
        if at_end and not focus.selection and chunk.closed and not chunk.next_prologue:
            self._typed_chunk = first
            return
        before = self.draft.block_around(first)
        after = before if last == first else self.draft.block_around(last or len(index.chunks) - 1)
        self._open = range(before.start, after.stop)

    def _is_open(self, number: int) -> bool:
        """Also for a piece of the open block that was parsed after the caret's."""
        chunks = self.draft.index.chunks
        while self._open and self._open.stop <= number and chunks[self._open.stop].prologue:
            self._open = range(self._open.start, self._open.stop + 1)
        return number in self._open

    def _is_closed(self, number: int) -> bool:
        """A piece of a fence is closed if the fence's last piece is."""
        index = self.draft.index
        last: int | None = number
        while (
            last is not None and last not in self._closes and index.chunks[last].cut_leaf == "fence"
        ):
            is_parsed = last + 1 < len(index.chunks)
            last = last + 1 if is_parsed else self._chunk_number(index.frontier)
        if last is None:
            self.draft.awaited = min(len(self.draft.text), index.frontier + NEARBY)
        closes = last is not None and self._closes.get(last, index.chunks[last].closed)
        self._closes[number] = closes and index.chunks[number].closed
        return self._closes[number]

    def _folded(self, position: int) -> Piece | None:
        found = folded_line(self.draft.text, self._folds, position)
        if found is None:
            return None
        (start, end), line = found
        line = line._replace(spans=self._added(start, end)[0] + line.spans)
        return Piece(
            start, end, end + 1, self.layouts.wrapped(line, self.width, self.metrics), True
        )

    def _rendered(self, position: int) -> Piece | None:
        number = self._chunk_number(position)
        if number is None:
            return None
        chunk, start = self.draft.index.chunks[number], self.draft.index.starts[number]
        end = start + _length(chunk)
        if (
            chunk.kind == "gap"
            or chunk.oversized
            or (self.source_from is not None and end >= self.source_from)
            or self._is_open(number)
            or (self.comment and f"\n{self.comment}" in f"\n{chunk.source}")
            or any(fold.start <= end and start <= fold.end for fold in self._folds)
            or not self._is_closed(number)
        ):
            return None
        options = self.options
        if self.focus and number == self._typed_chunk:
            options = options._replace(typing_at=max(0, self.focus.typed.start - start))
        before, after = self._added(start, end)
        indent = width_of(before, self.metrics)
        if indent and self.width - indent < _NARROWEST_BLOCK:
            return None
        rows = self.layouts.rendered(chunk, options, self.width - indent, self.metrics)
        if rows is None or (
            options.line_for_line and len(rows) != chunk.source.count("\n", 0, end - start) + 1
        ):
            return None
        if before or after:
            rows = self._surrounded(rows, before, after)
        return Piece(start, end, start + len(chunk.source.removesuffix("\n")) + 1, rows, True)

    def _added(self, start: int, end: int) -> tuple[Spans, Spans]:
        """What the host puts before the draft and after it, if text[start:end] touches either."""
        text, decorate = self.draft.text, self.decorate
        before: Spans = ()
        after: Spans = ()
        if decorate and start == 0:
            spans = decorate(0, _plain(text[: line_end(text, 0)])).spans
            before = tuple(takewhile(_is_added, spans))
        if decorate and end == len(text):
            last = line_start(text, end)
            spans = decorate(last, _plain(text[last:])).spans
            after = tuple(takewhile(_is_added, reversed(spans)))[::-1]
        return before, after

    def _surrounded(self, rows: Sequence[Row], before: Spans, after: Spans) -> list[Row]:
        indent = blank(width_of(before, self.metrics))
        shown = [Row((indent if number else before) + row.spans) for number, row in enumerate(rows)]
        room = self.width - width_of(shown[-1].spans, self.metrics)
        (suffix, *_) = self.layouts.wrapped(Line(after, wrap="char"), self.width, self.metrics)
        shown[-1] = Row(shown[-1].spans + split_at_column(suffix.spans, room, self.metrics)[0])
        return shown

    def _source(self, position: int) -> Piece:
        text = self.draft.text
        start, end = line_start(text, position), line_end(text, position)
        line = self.styled_line(start)
        if self.decorate:
            line = self.decorate(start, line)
        stop = end + 1
        if end - start > MAX_LINE_LENGTH:
            segment = segment_at(text, Range(start, end), position)
            line = Line(
                spans_between(line.spans, segment.start - start, segment.end - start, end - start)
            )
            start, end, stop = *segment, stop if segment.end == end else segment.end
        return Piece(start, end, stop, self.layouts.wrapped(line, self.width, self.metrics))


def _length(chunk: Chunk) -> int:
    """Without its last line break."""
    return len(chunk.source) - chunk.source.endswith("\n") - chunk.source.endswith("\r\n")


def _plain(text: str) -> Line:
    return Line((Span(text, "", 0, True),))


def _is_added(span: Span) -> bool:
    return span.offset < 0
