"""Draws a table as a grid, or as records if the grid would break its words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from assist.grammar import Alignment
from richinput.lines.model import NO_SOURCE, Line, Span, Spans
from richinput.lines.spans import blank, standing_for, text_of, width_of
from richinput.lines.wrap import lay_out, wrap
from richinput.rendering.options import EVERYTHING, Options
from richinput.rendering.prose import BREAK
from richinput.rendering.tables import (
    Table,
    cell_lines,
    cell_slices,
    fit_columns,
    rendered_cell,
    rendered_cells,
)
from richinput.syntax.leaf import Slice
from richinput.text.metrics import Metrics
from richinput.text.ranges import Range

_BORDER = Span("│", "border")
_LABEL_GAP = 2
_LABELS_SHARE = 0.4


class _Cell(NamedTuple):
    spans: Spans
    # The source of its text, and of that with its padding if the cell is open.
    text: Range | None = None
    padded: Range | None = None
    # Whether the caret is at the end of its padding, and no bar follows for the cursor to stand on.
    ends_at_caret: bool = False


class _GridRow(NamedTuple):
    cells: list[_Cell]
    # One more than there are cells. The last may be followed by what ends the line.
    borders: list[Spans]


def draw_table(table: Table, options: Options, width: int, metrics: Metrics) -> list[Spans] | None:
    """The rows that are in this chunk. A table that is being edited is a grid, or else None."""
    columns = fit_columns(table, options, width, metrics)
    needs_grid = options.revealed or options.table_widths or options.line_for_line
    if (columns is None or columns.breaks_words) and not needs_grid:
        return [
            row.spans for row in lay_out(records(table, options, width, metrics), width, metrics)
        ]
    if columns is None:
        return None
    widths, held, aligns = columns.widths, list(options.table_widths), table.alignments
    is_edited = options.revealed or table.sample
    if is_edited and len(held) == len(widths) and sum(held) <= columns.room:
        widths = held

    def rule(corners: str, offset: int = NO_SOURCE) -> Spans:
        middle = corners[1].join("─" * (column + 2) for column in widths)
        return (Span(corners[0] + middle + corners[2], "border", offset),)

    def row(line: Slice, cells: list[Spans]) -> Iterator[Spans]:
        shown = _GridRow([*map(_Cell, cells)], [(_BORDER,)] * (len(cells) + 1))
        if options.by_span:
            _reveal_in(shown, line, line is header, aligns, options, metrics)
        return _draw_row(shown, widths, aligns, options, metrics)

    header, delimiter, *body = table.lines
    has_ends = not options.line_for_line
    drawn: list[Spans] = []
    if header.offset >= 0:
        if has_ends:
            drawn.append(rule("┌┬┐", NO_SOURCE if options.by_span else header.offset))
        drawn += row(header, columns.cells[0])
        if options.by_span and options.reveals(header.end + 1, delimiter.end + 1):
            drawn.append(_delimiter_row(delimiter, options, width))
        elif body or not has_ends:
            drawn.append(rule("├┼┤", delimiter.offset))
    for index, (line, cells) in enumerate(zip(body, columns.cells[1:], strict=True)):
        if line.offset >= 0:
            # Once cells wrap, rules show where each row starts.
            if index and columns.wraps:
                drawn.append(rule("├┼┤"))
            drawn += row(line, cells)
    if has_ends and not table.goes_on:
        drawn.append(rule("└┴┘"))
    for note in columns.notes.values():
        listed = Line(note[2:], note[:2], blank(width_of(note[:2], metrics)), "char")
        drawn += [each.spans for each in wrap(listed, width, metrics)]
    return drawn


def records(table: Table, options: Options, width: int, metrics: Metrics) -> Iterator[Line]:
    """Each row as one line for each cell, under its header's words."""
    headers, *rows = rendered_cells(table.lines, options, metrics)
    labels = [_label(header) for header in headers]
    if not rows:
        yield from map(Line, labels)
        return
    # Values line up beside their labels, if that leaves them most of the row.
    column = max(width_of(label, metrics) for label in labels) + _LABEL_GAP
    is_aligned = column <= width * _LABELS_SHARE and options.medium != "speech"
    gap = Line(()) if options.medium == "speech" else Line((Span("╌", "border"),), wrap="fill")
    for index, (line, cells) in enumerate(zip(table.lines[2:], rows, strict=True)):
        if line.offset < 0:
            continue
        if index:
            yield gap
        for label, cell in zip(labels, cells, strict=True):
            first, *later = cell_lines(cell)
            indent = blank(column if is_aligned else _LABEL_GAP)
            if is_aligned:
                yield Line(first, label + blank(column - width_of(label, metrics)), indent)
            else:
                yield Line((*label, Span(": "), *first) if text_of(label) else first, (), indent)
            yield from (Line(spans, indent, indent) for spans in later)


def _label(header: Spans) -> Spans:
    """It is repeated in every record, so it leads back to no source."""
    return standing_for(Span(" ") if span.role == BREAK else span for span in header)


def _delimiter_row(line: Slice, options: Options, width: int) -> Spans:
    """The row as typed. It keeps to one row, by showing only the part that is revealed."""
    inside = (at - line.offset for at in options.revealed[0] if line.offset <= at <= line.end)
    first = next(inside, 0) // width * width
    return (Span(line.text[first : first + width], "markup", line.offset + first, True),)


def _reveal_in(
    row: _GridRow,
    line: Slice,
    is_header: bool,
    aligns: list[Alignment],
    options: Options,
    metrics: Metrics,
) -> None:
    """Tells each cell where its text is, and opens the cells and the bars that are revealed."""
    slices = cell_slices(Slice(0, line.text), len(row.cells))
    ends, starts = [0, *(cell.end for cell in slices)], [cell.offset for cell in slices]
    gaps = zip(ends, [*starts, len(line.text)], strict=True)
    bars = [line.text.find("|", start, end) for start, end in gaps]
    for index, cell in enumerate(slices):
        text = Range(line.offset + cell.offset, line.offset + cell.end)
        left, right = bars[index : index + 2]
        padded = Range(line.offset + left + 1, line.offset + right if right >= 0 else line.end)
        if index and left < 0:  # The row ended before this cell.
            row.cells[index] = _Cell((Span("", "", line.end),), text)
        elif options.reveals(padded.start, padded.end + 1):
            # Where text stands against the right border, a space typed after it must move it.
            is_spaced = line.text.startswith("  ", cell.end) and aligns[index] == "right"
            text = text._replace(
                end=text.end + (is_spaced and options.reveals(text.end + 1, padded.end + 1))
            )
            typed = Slice(text.start, line.text[cell.offset : text.end - line.offset])
            spans = rendered_cell(typed, options._replace(revealed=EVERYTHING), is_header, metrics)
            ends_at_caret = right < 0 and options.reveals(line.end, line.end + 1)
            row.cells[index] = _Cell(spans, text, padded, ends_at_caret)
        else:
            row.cells[index] = row.cells[index]._replace(text=text)
    for index, bar in enumerate(bars):
        end = len(line.text) if index == len(slices) else bar + 1
        if bar >= 0 and options.touches(line.offset + bar, line.offset + end):
            row.borders[index] = (Span(line.text[bar:end], "markup", line.offset + bar, True),)


def _draw_row(
    row: _GridRow, widths: list[int], aligns: list[Alignment], options: Options, metrics: Metrics
) -> Iterator[Spans]:
    columns = [
        _draw_cell(cell, width, align, options, metrics)
        for cell, width, align in zip(row.cells, widths, aligns, strict=True)
    ]
    for number, parts in enumerate(zip_longest(*columns)):
        borders = [(_BORDER,)] * len(row.borders) if number else row.borders
        spans = list(borders[0])
        for part, cell, width, border in zip(parts, row.cells, widths, borders[1:], strict=True):
            spans += (*(part or _filler(cell, width + 2)), *border)
        yield tuple(spans)


def _draw_cell(
    cell: _Cell, width: int, align: Alignment, options: Options, metrics: Metrics
) -> list[Spans]:
    """The cell's rows, each padded to its column and the blank on either side of that."""
    rows = [row for line in cell_lines(cell.spans) for row in wrap(Line(line), width, metrics)]
    drawn = []
    for row in rows:
        spare = width - width_of(row.spans, metrics)
        left = 1 + {"left": 0, "center": spare // 2, "right": spare}[align]
        right = spare + 2 - left
        before: Spans = ()
        after: Spans = ()
        if cell.text and cell.padded and row is rows[0]:
            before = _padding(Range(cell.padded.start, cell.text.start), left, options, at_end=True)
        if cell.text and cell.padded and row is rows[-1]:
            blanks = Range(cell.text.end, cell.padded.end)
            after = _padding(blanks, right, options, at_end=cell.ends_at_caret)
        left, right = left - width_of(before, metrics), right - width_of(after, metrics)
        rest = _filler(cell, right) if row is rows[-1] else blank(right)
        drawn.append((*blank(left), *before, *row.spans, *after, *rest))
    return drawn


def _filler(cell: _Cell, width: int) -> Spans:
    """Blanks that lead back to the end of the cell's text, or to a caret that is past that."""
    source = cell.padded if cell.ends_at_caret else cell.text
    return (Span(" " * width, "", source.end if source else NO_SOURCE),)


def _padding(blanks: Range, room: int, options: Options, *, at_end: bool) -> Spans:
    """As many of some blanks of the source as fit: those at one end, or else those at the caret."""
    count = min(room, blanks.end - blanks.start)
    first = blanks.end - count if at_end else blanks.start
    for caret in options.revealed[0]:
        if blanks.start <= caret < blanks.end:
            first = min(max(first, caret - count + 1), caret)
    return (Span(" " * count, "", first, True),) if count > 0 else ()
