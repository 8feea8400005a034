"""A draft as pieces, rendered or source, for one caret and one width."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from richinput.editor.draft import Draft
from richinput.editor.focus import Focus, Renderable, RenderableChunks
from richinput.editor.folds import folded_line
from richinput.editor.held_columns import EditedTable, HeldColumns
from richinput.editor.layouts import Layouts
from richinput.editor.long_lines import segment_at, spans_between
from richinput.editor.pieces import Cell, Piece
from richinput.editor.styling import Styling
from richinput.editor.suggestion import with_suggestion, wrapped_again
from richinput.faults import contained
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import blank, split_at_column, width_of
from richinput.rendering.options import Options
from richinput.syntax.model import MAX_LINE_LENGTH
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics
from richinput.text.ranges import Range

_NARROWEST_BLOCK = 8


# Whether the host hides any of the lines that two offsets touch. Those are never rendered.
MaskCheck = Callable[[int, int], bool]


class RowPlace(NamedTuple):
    piece: Piece
    number: int


@dataclass
class Projection:
    """The draft's rows for one state. It lays out only the pieces that it is asked for."""

    draft: Draft
    layouts: Layouts
    options: Options
    width: int
    metrics: Metrics
    # None if the field is not being edited, so that every block is rendered.
    focus: Focus | None
    # Nothing from this position on is rendered.
    source_from: int | None = None
    # A chunk with a line that starts with this is not rendered.
    comment: str = ""
    # A prompt's draft may be a `!shell` or `/command`, and a file's text may not.
    may_be_command: bool = True
    styling: Styling = field(default_factory=Styling)
    is_masked: MaskCheck = lambda start, end: False
    # In a field of one row, a chunk that would take more is not rendered.
    is_one_row: bool = False
    held_columns: HeldColumns = field(default_factory=HeldColumns)

    def __post_init__(self) -> None:
        self._pieces: dict[int, Piece] = {}
        self._renderable = RenderableChunks(self.draft, self.focus, self.options.by_span)
        self._folds: list[Range] = []
        if self.focus and self.source_from != 0:
            start, end = self.focus.selection or (self.focus.caret, self.focus.caret)
            self._folds = [f for f in self.draft.folds if f.end <= start or end < f.start]
        self.options = self.options._replace(references=self.draft.index.references)
        self._command_end = _command_end(self.draft.text) if self.may_be_command else 0

    def with_caret(self, caret: int) -> Projection:
        """How the draft would show if the caret were moved."""
        return replace(self, focus=Focus(caret))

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
        is_plain |= start < self._command_end
        line = None
        if found and found[1].kind != "gap" and not found[1].oversized and not is_plain:
            line = self.layouts.source_line(found[1], self.options, start - found[0])
        return line or _plain(text[start : line_end(text, start)])

    def _folded(self, position: int) -> Piece | None:
        found = folded_line(self.draft.text, self._folds, position)
        if found is None:
            return None
        (start, end), line = found
        if self.is_masked(start, start) or self.is_masked(end, end):
            return None
        line = line._replace(spans=self._added(start, end)[0] + line.spans)
        return Piece(
            start, end, end + 1, self.layouts.wrapped(line, self.width, self.metrics), "fold"
        )

    def _rendered(self, position: int) -> Piece | None:
        found = self._renderable.at(position)
        if found is None:
            return None
        chunk, start, end, revealed = found
        if (
            (self.source_from is not None and end >= self.source_from)
            or (self.comment and f"\n{self.comment}" in f"\n{chunk.source}")
            or any(fold.start <= end and start <= fold.end for fold in self._folds)
            or self.is_masked(start, end)
            or end <= self._command_end > 0
        ):
            return None
        if start < self._command_end:
            revealed = (*revealed, Range(0, self._command_end - 1))
        before, after = self._added(start, end)
        width = self.width - width_of(before, self.metrics)
        if before and width < _NARROWEST_BLOCK:
            return None
        options = self.options._replace(revealed=revealed) if revealed else self.options
        piece = (
            self._by_span(found, options, width)
            if options.by_span
            else self._laid_out(found, options, width)
        )
        if piece is None or (self.is_one_row and len(piece.rows) > 1):
            return None
        if (
            options.line_for_line
            and len(piece.rows) != chunk.source.count("\n", 0, end - start) + 1
        ):
            return None
        rows = self.styling.restyle(start, end, piece.rows)
        if self.focus and self.focus.suggestion:
            rows = [new for row in rows for new in self._suggesting_rows(start, row, width)]
        if before or after:
            rows = self._surrounded(rows, before, after)
        return piece if rows is piece.rows else piece._replace(rows=rows)

    def _laid_out(self, found: Renderable, options: Options, width: int) -> Piece | None:
        chunk, start, end, _ = found
        rows = self.layouts.rendered(chunk, options, width, self.metrics)
        stop = start + len(chunk.source.removesuffix("\n")) + 1
        return None if rows is None else Piece(start, end, stop, rows, "rendered")

    def _by_span(self, found: Renderable, options: Options, width: int) -> Piece | None:
        """Also opens what hides a search match. If the caret's character is hidden, gives None."""
        text, start, table = self.draft.text, found.start, self._edited_table
        if table and self.draft.index.find(start) in table.chunks(self.draft):
            options = options._replace(table_widths=table.widths)
        piece = self._laid_out(found, options, width)
        if piece is None:
            return None
        hidden = [
            Range(first, last - 1)
            for first, last in self.styling.search_matches(start, found.end)
            if not all(piece.shows(start + offset, text) for offset in range(first, last))
        ]
        if hidden:
            options = options._replace(revealed=(*options.revealed, *hidden))
            piece = self._laid_out(found, options, width)
        if piece and self.focus and start <= self.focus.caret < piece.stop:
            return piece if piece.shows(self.focus.caret, text) else None
        return piece

    @cached_property
    def _edited_table(self) -> EditedTable | None:
        found = self.focus and self._renderable.at(self.focus.caret)
        caret = self.focus.caret if self.focus and found else sys.maxsize
        lead = self._added(0, 0)[0] if found and not found.start else ()
        width = self.width - width_of(lead, self.metrics)
        with contained("measuring a table"):
            return self.held_columns.around(self.draft, caret, self.options, width, self.metrics)
        return None

    def _added(self, start: int, end: int) -> tuple[Spans, Spans]:
        """What the host puts before the draft and after it, if text[start:end] touches either."""
        text, decorate = self.draft.text, self.styling.decorate
        before: Spans = ()
        after: Spans = ()
        if start == 0:
            spans = decorate(0, _plain(text[: line_end(text, 0)])).spans
            before = tuple(takewhile(_is_added, spans))
        if end == len(text):
            last = line_start(text, end)
            spans = decorate(last, _plain(text[last:])).spans
            after = tuple(takewhile(_is_added, reversed(spans)))[::-1]
        return before, after

    def _suggesting(self, start: int, spans: Spans) -> Spans:
        """Adds the host's suggestion if the caret is in `spans`, which count from `start`."""
        if not (self.focus and self.focus.suggestion):
            return spans
        caret, suggestion = self.focus.caret, self.focus.suggestion
        return with_suggestion(spans, caret - start, self.draft.text[caret:], suggestion)

    def _suggesting_rows(self, start: int, row: Row, width: int) -> list[Row]:
        spans = self._suggesting(start, row.spans)
        return [row] if spans is row.spans else wrapped_again(spans, width, self.metrics)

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
        line = self.styling.decorate(start, self.styled_line(start))
        line = line._replace(spans=self._suggesting(start, line.spans))
        stop = end + 1
        if end - start > MAX_LINE_LENGTH:
            segment = segment_at(text, Range(start, end), position)
            line = Line(
                spans_between(line.spans, segment.start - start, segment.end - start, end - start)
            )
            start, end, stop = *segment, stop if segment.end == end else segment.end
        return Piece(start, end, stop, self.layouts.wrapped(line, self.width, self.metrics))


def _command_end(text: str) -> int:
    """How much of the draft is a `!shell` or `/command`, which shows as source."""
    if not text.startswith(("!", "/", " ")):  # The first frame does without the grammar.
        return 0
    from assist.grammar import host_command_end

    return host_command_end(text)


def _plain(text: str) -> Line:
    return Line((Span(text, "", 0, True),))


def _is_added(span: Span) -> bool:
    return span.offset < 0
