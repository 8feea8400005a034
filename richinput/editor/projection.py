"""A draft as pieces, rendered or source, for one caret and one width."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from richinput.editor.draft import Draft
from richinput.editor.focus import EditedTable, Focus, HeldColumns, Renderable, RenderableChunks
from richinput.editor.layouts import Layouts
from richinput.editor.marks import Mark, MarkFinder
from richinput.editor.pieces import Cell, Piece, segment_at, spans_between
from richinput.faults import contained
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.offsets import restyled
from richinput.lines.spans import blank, split_at_column, width_of
from richinput.rendering.options import Options
from richinput.syntax.chunk import MAX_LINE_LENGTH
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics
from richinput.text.patterns import lazy_module
from richinput.text.ranges import Range

if TYPE_CHECKING:
    from richinput.editor import folds, suggestion
else:  # Most drafts have neither.
    folds, suggestion = (
        lazy_module(f"richinput.editor.{name}") for name in ("folds", "suggestion")
    )

_NARROWEST_BLOCK = 8
# A chunk that one of these marks touches is not rendered.
_UNRENDERED = frozenset({"fold", "source", "plain", "comment", "mask"})
_OF_A_PASTE = frozenset({"paste", "verbatim", "fold", "place"})


class Styling:
    """How the program around a field styles its text. This one adds no style and no text."""

    # Finds the "mask" marks, for a host that may hide text.
    masks: MarkFinder | None = None

    def styles(self, start: int, end: int) -> Sequence[Mark]:
        """The "style" and "match" marks on these whole lines, in order and not overlapping."""
        return ()

    def join(self, role: str, value: str) -> str:
        """The role of text that has ours, and one of those marks over it."""
        return f"{role} {value}"

    def decorate(self, start: int, line: Line) -> Line:
        """The source line at `start`, with the host's styles and any text that it adds."""
        marks = self.styles(start, start + sum(len(span.text) for span in line.spans))
        return line._replace(spans=self.styled(line.spans, start, marks)) if marks else line

    def styled(self, spans: Spans, start: int, marks: Sequence[Mark]) -> Spans:
        """`spans`, whose offsets count from `start`, under the styles of `marks`."""
        styles = [(Range(mark.start - start, mark.end - start), mark.value) for mark in marks]
        return restyled(spans, styles, self.join)


class RowPlace(NamedTuple):
    piece: Piece
    number: int


@dataclass(eq=False, repr=False)
class Projection:
    """The rows of a draft in one frame. It lays out only the pieces that it is asked for."""

    draft: Draft
    layouts: Layouts
    options: Options
    width: int
    metrics: Metrics
    # None if the field is not being edited, so that every block is rendered.
    focus: Focus | None
    marks: Sequence[Mark] = ()
    # These find the marks that are too many to list, for the lines that are asked about.
    finders: Sequence[MarkFinder] = ()
    styling: Styling = field(default_factory=Styling)
    # In a field of one row, a chunk that would take more is not rendered.
    is_one_row: bool = False
    held_columns: HeldColumns = field(default_factory=HeldColumns)

    def __post_init__(self) -> None:
        self._renderable = RenderableChunks(self.draft, self.focus, self.options.by_span)
        # That has parsed around the caret, where a definition may have changed.
        self.options = self.options._replace(references=self.draft.index.references)
        self._pieces: dict[int, Piece] = {}
        self._marks = [mark for mark in self.marks if mark.kind != "fold" or self._is_shut(mark)]
        self._folds = [mark for mark in self._marks if mark.kind == "fold"]

    def with_caret(self, caret: int) -> Projection:
        """How the draft would show if the caret were moved."""
        return replace(self, focus=Focus(caret))

    def marks_at(self, start: int, end: int) -> list[Mark]:
        """The marks that touch text[start:end], apart from open folds and the host's styles."""
        found = [mark for mark in self._marks if mark.touches(start, end)]
        for find in self.finders:
            found += find(start, end)
        return found

    def is_masked(self, start: int, end: int) -> bool:
        return any(mark.kind == "mask" for mark in self.marks_at(start, end))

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
            for number in range(first, len(piece.rows)):
                yield RowPlace(piece, number)
            if piece.stop > len(self.draft.text):
                return
            piece, first = self.piece_at(piece.stop), 0

    def rows_before(self, place: RowPlace) -> Iterator[RowPlace]:
        """Nearest first."""
        piece, count = place
        while True:
            for number in reversed(range(count)):
                yield RowPlace(piece, number)
            if not piece.start:
                return
            piece = self.piece_at(piece.start - 1)
            count = len(piece.rows)

    def source_line(self, start: int) -> Line:
        """The source line that starts at `start`, in our own styles."""
        draft = self.draft
        end = line_end(draft.text, start)
        kinds = {mark.kind for mark in self.marks_at(start, end)}
        if "comment" in kinds:
            return _plain_line(draft.text[start:end], "label")
        if "verbatim" in kinds:
            return _plain_line(draft.text[start:end])._replace(wrap="char")
        is_plain = draft.is_too_long or "plain" in kinds or "token" in kinds
        found = None if is_plain else draft.chunk_at(start)
        line = None
        if found and found[1].kind != "gap" and not found[1].oversized:
            line = self.layouts.source_line(found[1], self.options, start - found[0])
        return line or _plain_line(draft.text[start:end])

    def _source(self, position: int) -> Piece:
        """The source line at `position`, or a segment of it if it is very long."""
        text = self.draft.text
        start, end = line_start(text, position), line_end(text, position)
        line = self.styling.decorate(start, self.source_line(start))
        if self.focus and self.focus.suggestion:
            spans = suggestion.with_suggestion(line.spans, start, text, self.focus)
            line = line._replace(spans=spans)
        stop = end + 1
        if end - start > MAX_LINE_LENGTH:
            first, last = segment_at(text, Range(start, end), position)
            spans = spans_between(line.spans, first - start, last - start, end - start)
            line = Line(spans, wrap=line.wrap)
            start, end, stop = first, last, stop if last == end else last
        return Piece(start, end, stop, self.layouts.wrapped(line, self.width, self.metrics))

    def _is_shut(self, fold: Mark) -> bool:
        if not self.focus:
            return True
        start, end = self.focus.selection or (self.focus.caret, self.focus.caret)
        return fold.end <= start or end < fold.start

    def _folded(self, position: int) -> Piece | None:
        """The one line that stands for the lines that folds join, if `position` is in those."""
        if not self._folds:
            return None
        text = self.draft.text
        (start, end), joined = folds.joined_by_folds(text, self._folds, position)
        if not joined or self.is_masked(start, start) or self.is_masked(end, end):
            return None
        before = self._added_around(start, end)[0]
        room = self.width - width_of(before, self.metrics)
        sample = folds.SAMPLE_LENGTH
        if any(self.is_masked(fold.start, min(end, fold.start + sample)) for fold in joined):
            room = 0  # It shows no first words.
        spans = folds.folded_spans(text, start, end, joined, room, self.metrics)
        lines = [Line(spans)]
        with contained("rendering a block"):
            lines[:0] = self._rendered_beside_folds(spans, start, end)
        for line in lines:
            line = line._replace(spans=before + line.spans)
            rows = self.layouts.wrapped(line, self.width, self.metrics)
            piece = Piece(start, end, end + 1, rows, "fold")
            if not self._is_caret_hidden(piece, joined):
                break
        return piece

    def _rendered_beside_folds(self, spans: Spans, start: int, end: int) -> list[Line]:
        """The line of `spans` rendered, if it is a whole block and no mark forbids that."""
        readable, focus = self.draft.readable, self.focus
        if not any(span.text.strip() for span in spans[::2]):
            return []
        if any(mark.kind not in _OF_A_PASTE for mark in self.marks_at(start, end)):
            return []
        above = readable[line_start(readable, max(0, start - 1)) : start]
        below = readable[end : line_end(readable, min(len(readable), end + 1))]
        if (above.strip() and spans[0].text) or (below.strip() and spans[-1].text):
            return []
        revealed = None
        if focus and start <= focus.caret <= end:
            typed = focus.unfinished or Range(focus.caret, focus.caret)
            if focus.selection or not (self.options.by_span or typed.end == end):
                return []
            revealed = Range(typed.start - start, typed.end - start)
        return folds.rendered_beside_labels(spans, self.options, revealed)

    def _is_caret_hidden(self, piece: Piece, joined: set[Mark]) -> bool:
        caret = self.focus.caret if self.focus else -1
        is_in_text = piece.start <= caret < piece.end and all(f.start != caret for f in joined)
        return is_in_text and not piece.shows(caret, self.draft.text)

    def _rendered(self, position: int) -> Piece | None:
        """The rendered chunk at `position`, or None if that shows as source."""
        readable = self.draft.readable
        for mark in self._marks:  # These need not wait for the parser.
            if mark.kind in ("plain", "verbatim") and mark.touches(position, position):
                is_beside_text = readable[max(0, position - 1) : position + 1].strip()
                if mark.kind == "plain" or not is_beside_text:
                    return None
        found = self._renderable.at(position)
        if found is None:
            return None
        chunk, start, end, revealed = found
        for mark in self.marks_at(start, end):
            if mark.kind in _UNRENDERED or (mark.kind == "token" and end <= mark.end):
                return None
            if mark.kind == "verbatim":  # Only its part of a line that has other text is rendered.
                part = readable[max(start, mark.start) : min(end, mark.end)]
                if not part.isalpha() or self.options.line_for_line:
                    return None
            if mark.kind == "token":
                revealed = (*revealed, Range(mark.start - start, mark.end - start - 1))
        before, after = self._added_around(start, end)
        width = self.width - width_of(before, self.metrics)
        if before and width < _NARROWEST_BLOCK:
            return None
        options = self.options._replace(revealed=revealed) if revealed else self.options
        piece = (self._by_span if options.by_span else self._laid_out)(found, options, width)
        if piece is None or (self.is_one_row and len(piece.rows) > 1):
            return None
        rows, styling = piece.rows, self.styling
        if options.line_for_line and len(rows) != chunk.source.count("\n", 0, end - start) + 1:
            return None
        if styles := styling.styles(start, end):
            rows = [Row(styling.styled(row.spans, start, styles)) for row in rows]
        if self.focus and self.focus.suggestion:
            text = self.draft.text
            rows = suggestion.rows_with_suggestion(
                rows, start, text, self.focus, width, self.metrics
            )
        if before or after:
            rows = self._surrounded(rows, before, after)
        return piece if rows is piece.rows else piece._replace(rows=rows)

    def _laid_out(self, found: Renderable, options: Options, width: int) -> Piece | None:
        chunk, start, end, _ = found
        layouts, metrics = self.layouts, self.metrics
        if self.draft.text.startswith(chunk.source, start):
            rows = layouts.rendered(chunk, options, width, metrics)
        else:
            text = self.draft.text[start : start + len(chunk.source)]
            rows = layouts.rendered_around_paste(chunk, text, options, width, metrics)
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
            Range(mark.start - start, mark.end - start - 1)
            for mark in self.styling.styles(start, found.end)
            if mark.kind == "match"
            and not all(piece.shows(at, text) for at in range(mark.start, mark.end))
        ]
        if hidden:
            options = options._replace(revealed=(*options.revealed, *hidden))
            piece = self._laid_out(found, options, width)
        if piece and self.focus and start <= self.focus.caret < piece.stop:
            return piece if piece.shows(self.focus.caret, text) else None
        return piece

    @cached_property
    def _edited_table(self) -> EditedTable | None:
        found = self._renderable.at(self.focus.caret) if self.focus else None
        caret = self.focus.caret if self.focus and found else sys.maxsize
        width = self.width
        if found and not found.start:
            width -= width_of(self._added_around(0, 0)[0], self.metrics)
        with contained("measuring a table"):
            return self.held_columns.around(self.draft, caret, self.options, width, self.metrics)
        return None

    def _added_around(self, start: int, end: int) -> tuple[Spans, Spans]:
        """What the host puts before the draft and after it, if text[start:end] touches either."""
        text, decorate = self.draft.text, self.styling.decorate
        before: Spans = ()
        after: Spans = ()
        if start == 0:
            spans = decorate(0, _plain_line(text[: line_end(text, 0)])).spans
            before = tuple(takewhile(_is_added, spans))
        if end == len(text):
            last = line_start(text, end)
            spans = decorate(last, _plain_line(text[last:])).spans
            after = tuple(takewhile(_is_added, reversed(spans)))[::-1]
        return before, after

    def _surrounded(self, rows: Sequence[Row], before: Spans, after: Spans) -> list[Row]:
        metrics = self.metrics
        indent = blank(width_of(before, metrics))
        shown = [Row((indent if number else before) + row.spans) for number, row in enumerate(rows)]
        room = self.width - width_of(shown[-1].spans, metrics)
        suffix = self.layouts.wrapped(Line(after, wrap="char"), self.width, metrics)[0]
        shown[-1] = Row(shown[-1].spans + split_at_column(suffix.spans, room, metrics)[0])
        return shown


def _plain_line(text: str, role: str = "") -> Line:
    return Line((Span(text, role, 0, True),))


def _is_added(span: Span) -> bool:
    return span.offset < 0
