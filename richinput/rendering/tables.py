"""Tables, with text wrapped inside the cells."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from richinput.lines.model import NO_SOURCE, Line, Span, Spans
from richinput.lines.offsets import shifted
from richinput.lines.spans import blank, cut, printable, text_of, width_of
from richinput.lines.wrap import wrap
from richinput.rendering.options import Options
from richinput.rendering.prose import Prose, revealed_spans
from richinput.syntax.model import Slice
from richinput.syntax.rules.table import Alignment, alignments, split_cells
from richinput.text.metrics import Metrics

_NARROWEST_COLUMN = 4
_BORDER_AND_PADDING = 3
# A long table is measured by its first rows, with this much spare for later ones.
_SLACK = 2

Cells = list[Spans]


def cell_slices(row: Slice, columns: int) -> list[Slice]:
    """Exactly `columns` cells. Any extra ones stay in the last, bars and all."""
    cells = split_cells(row.text, columns)
    if len(cells) > columns:
        start = cells[columns - 1][0]
        cells[columns - 1 :] = [(start, row.text[start : cells[-1][0] + len(cells[-1][1])])]
    cells += [(len(row.text), "")] * (columns - len(cells))
    return [Slice(row.offset + start, text) for start, text in cells]


def revealed_rows(lines: Sequence[Slice]) -> list[Spans]:
    """Each line of a table as typed, with its bars and its delimiter row as markup."""
    columns = len(alignments(lines[1].text))
    return [
        shifted(_revealed_row(line.text, 0 if number == 1 else columns), line.offset)
        for number, line in enumerate(lines)
    ]


@lru_cache(maxsize=512)
def _revealed_row(text: str, columns: int) -> Spans:
    spans: list[Span] = []
    reached = 0
    for cell in cell_slices(Slice(0, text), columns) if columns else ():
        spans.append(Span(text[reached : cell.offset], "markup", reached, True))
        spans += revealed_spans([cell], Options())[0]
        reached = cell.end
    return (*spans, Span(text[reached:], "markup", reached, True))


def draw_table(
    lines: Sequence[Slice],
    sample: Sequence[Slice] | None,
    goes_on: bool,
    options: Options,
    width: int,
    metrics: Metrics,
) -> list[Spans] | None:
    """The rows that are in this chunk. A table in pieces takes its widths from `sample`."""
    aligns = alignments(lines[1].text)
    room = width - _BORDER_AND_PADDING * len(aligns) - 1
    if room < len(aligns):
        return None
    options = options._replace(columns=max(_NARROWEST_COLUMN, room // len(aligns)), revealed=())

    def cells_of(rows: Sequence[Slice]) -> list[Cells]:
        return [
            [
                _cell(cell, options, row is rows[0], metrics)
                for cell in cell_slices(row, len(aligns))
            ]
            for row in (rows[0], *rows[2:])
        ]

    table = cells_of(lines)
    measured = list(zip(*(cells_of(sample) if sample else table), strict=True))
    slack = _SLACK if sample else 0
    wanted = [slack + max(1, *(width_of(cell, metrics) for cell in column)) for column in measured]
    widths = wanted if sum(wanted) <= room else _shrunk(wanted, measured, room, metrics)
    if widths is None:
        return None

    def rule(corners: str, offset: int = NO_SOURCE) -> Spans:
        middle = corners[1].join("─" * (column + 2) for column in widths)
        return (Span(corners[0] + middle + corners[2], "border", offset),)

    has_ends = not options.line_for_line
    drawn: list[Spans] = []
    if lines[0].offset >= 0:
        drawn += [rule("┌┬┐", lines[0].offset)] * has_ends
        drawn += _draw_row(table[0], widths, aligns, metrics)
        drawn += [rule("├┼┤", lines[1].offset)] * (len(lines) > 2 or not has_ends)
    for index, (line, cells) in enumerate(zip(lines[2:], table[1:], strict=True)):
        if line.offset >= 0:
            # Once cells wrap, rules show where each row starts.
            drawn += [rule("├┼┤")] * (index > 0 and widths is not wanted)
            drawn += _draw_row(cells, widths, aligns, metrics)
    return drawn + [rule("└┴┘")] * (has_ends and not goes_on)


def _cell(cell: Slice, options: Options, is_header: bool, metrics: Metrics) -> Spans:
    (line,) = Prose([cell], options).render("table.header" if is_header else "")
    spans = [piece for span in line.spans for piece in _with_bars_unescaped(span)]
    return printable(tuple(spans), metrics) or (Span("", "", cell.offset, True),)


def _with_bars_unescaped(span: Span) -> list[Span]:
    """In a table, a bar needs its backslash even inside code."""
    if "\\|" not in span.text or not span.role.endswith("code"):
        return [span]
    escapes = [at for at in range(len(span.text)) if span.text.startswith("\\|", at)]
    ranges = zip([0, *(at + 1 for at in escapes)], [*escapes, len(span.text)], strict=True)
    return [piece for pieces in cut([span], ranges) for piece in pieces]


def _shrunk(
    wanted: list[int], columns: Sequence[Sequence[Spans]], room: int, metrics: Metrics
) -> list[int] | None:
    """Widths that fill `room`: first enough for each column's words, then the narrowest first."""
    widths = [min(width, _NARROWEST_COLUMN) for width in wanted]
    if sum(widths) > room:
        return None
    longest_words = [
        max((metrics.width(word) for cell in column for word in text_of(cell).split()), default=0)
        for column in columns
    ]
    for goals in ([min(word, room // 2) for word in longest_words], wanted):
        for _ in range(room - sum(widths)):
            short = [index for index, goal in enumerate(goals) if widths[index] < goal]
            if not short:
                break
            widths[min(short, key=widths.__getitem__)] += 1
    return widths


def _draw_row(
    cells: Cells, widths: list[int], aligns: list[Alignment], metrics: Metrics
) -> list[Spans]:
    wrapped = [wrap(Line(cell), width, metrics) for cell, width in zip(cells, widths, strict=True)]
    drawn = []
    for parts in zip_longest(*wrapped):
        spans: list[Span] = []
        for part, width, align in zip(parts, widths, aligns, strict=True):
            content = part.spans if part else ()
            spare = width - width_of(content, metrics)
            left = {"left": 0, "center": spare // 2, "right": spare}[align]
            spans += (Span("│", "border"), *blank(left + 1), *content, *blank(spare - left + 1))
        drawn.append((*spans, Span("│", "border")))
    return drawn
