"""A table's cells, and the widths of its columns."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from assist.grammar import Alignment, columns_of, split_cells
from richinput.config.options import Config
from richinput.lines.model import Span, Spans
from richinput.lines.offsets import shifted
from richinput.lines.spans import cut, divided, printable, text_of, width_of
from richinput.rendering.options import Options
from richinput.rendering.prose import BREAK, Notes, Prose, revealed_spans
from richinput.syntax.blocks import parse_block
from richinput.syntax.chunk import Chunk
from richinput.syntax.leaf import Leaf, Slice
from richinput.text.controls import SEPARATOR
from richinput.text.metrics import Metrics
from richinput.text.patterns import lazy_pattern

_NARROWEST_COLUMN = 4
_BORDER_AND_PADDING = 3
# A long table is measured by its first rows, with this much spare for later ones.
_SLACK = 2
# The most that is kept free for the marks around a word, as in `**word**`.
_MARKS = 4
# What wrapping keeps whole. Chinese and Japanese break anywhere, and so do scripts with no spaces.
_WORD = lazy_pattern(r"[^ \u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uff00-\uffef]+")
# The address of a link that is still arriving, then any bracket or title that it has begun.
_OPEN_LINK = lazy_pattern(r"""(\]\((?:[^()\s]|\([^()\s]*\))*)(?:\([^()\s]*|\s+(?:["'][^)|]*)?)?$""")


class Table(NamedTuple):
    """The lines of a table that are in one chunk, after its header and its delimiter row."""

    lines: Sequence[Slice]
    # A table in pieces takes its widths from these lines, so that all its pieces agree.
    sample: Sequence[Slice] | None
    goes_on: bool

    @classmethod
    def of(cls, leaf: Leaf, cut_chunk: Chunk | None) -> Table:
        sample = leaf.lines[:3] if leaf.first_line < 0 else None
        if cut_chunk and not sample:
            sample = parse_block(cut_chunk.next_prologue, "", at_start=False).leaves[-1].lines
        return cls(leaf.lines, sample, cut_chunk is not None)

    def with_last_link_closed(self) -> Table:
        """Finishes a link that is arriving, whose source would push its column ever wider."""
        *lines, last = self.lines
        return self._replace(lines=[*lines, Slice(last.offset, _OPEN_LINK.sub(r"\1)", last.text))])

    @property
    def alignments(self) -> list[Alignment]:
        return columns_of(self.lines[0].text, self.lines[1].text)


class Columns(NamedTuple):
    """A table's rendered cells by row, the header first, and the widths that suit them."""

    cells: list[list[Spans]]
    widths: list[int]
    # The width that the columns may share.
    room: int
    # Whether cells take several rows, because they are wider than that or hold a `<br>`.
    wraps: bool
    # Whether the columns are too narrow for their longest words.
    breaks_words: bool
    # The addresses of the links, which stand below the grid and so widen no column.
    notes: Notes


def cell_slices(row: Slice, columns: int) -> list[Slice]:
    """Exactly `columns` cells. Any extra ones stay in the last, bars and all."""
    cells = split_cells(row.text, columns)
    if len(cells) > columns:
        start = cells[columns - 1][0]
        cells[columns - 1 :] = [(start, row.text[start : cells[-1][0] + len(cells[-1][1])])]
    cells += [(len(row.text), "")] * (columns - len(cells))
    return [Slice(row.offset + start, text) for start, text in cells]


def revealed_rows(lines: Sequence[Slice], options: Options) -> list[Spans]:
    """Each line of a table as typed, with its bars and its delimiter row as markup."""
    columns = len(columns_of(lines[0].text, lines[1].text))
    literal = tuple(options.config.literal)
    return [
        shifted(_revealed_row(line.text, 0 if number == 1 else columns, literal), line.offset)
        for number, line in enumerate(lines)
    ]


@lru_cache(maxsize=512)
def _revealed_row(text: str, columns: int, literal: tuple[str, ...]) -> Spans:
    options = Options(Config(literal=literal)) if literal else Options()
    spans: list[Span] = []
    reached = 0
    for cell in cell_slices(Slice(0, text), columns) if columns else ():
        spans.append(Span(text[reached : cell.offset], "markup", reached, True))
        spans += revealed_spans([cell], options)[0]
        reached = cell.end
    return (*spans, Span(text[reached:], "markup", reached, True))


def rendered_cells(
    lines: Sequence[Slice], options: Options, metrics: Metrics, notes: Notes | None = None
) -> list[list[Spans]]:
    """The cells of a table's lines by row, the header first."""
    header, delimiter, *body = lines
    count = len(columns_of(header.text, delimiter.text))
    return [
        [
            rendered_cell(cell, options, row is header, metrics, notes)
            for cell in cell_slices(row, count)
        ]
        for row in (header, *body)
    ]


def fit_columns(table: Table, options: Options, width: int, metrics: Metrics) -> Columns | None:
    """Renders and measures the cells with none of them open. None if no grid fits in `width`."""
    count = len(table.alignments)
    room = width - _BORDER_AND_PADDING * count - 1
    if room < count:
        return None
    options = options._replace(columns=max(_NARROWEST_COLUMN, room // count), revealed=())
    notes: Notes = {}
    has_notes = not (table.sample or options.by_span or options.line_for_line)
    cells = rendered_cells(table.lines, options, metrics, notes if has_notes else None)
    sample = rendered_cells(table.sample, options, metrics) if table.sample else cells
    measured = [
        [line for cell in column for line in cell_lines(cell)]
        for column in zip(*sample, strict=True)
    ]
    slack = _SLACK if table.sample else 0
    wanted = [slack + max(1, *(width_of(cell, metrics) for cell in column)) for column in measured]
    if sum(wanted) <= room:
        has_breaks = sum(map(len, measured)) > count * len(sample)
        return Columns(cells, wanted, room, has_breaks, False, notes)
    words = [_longest_word(map(text_of, column), metrics) for column in measured]
    typed = _longest_typed_words(table, count, metrics) if options.by_span else words
    widths = _shrunk(wanted, words, typed, room)
    if widths is None:
        return None
    breaks_words = any(word > width for word, width in zip(words, widths, strict=True))
    return Columns(cells, widths, room, True, breaks_words, notes)


def editing_widths(table: Table, options: Options, width: int, metrics: Metrics) -> tuple[int, ...]:
    """Widens the columns, as far as there is room, until any one cell could open in its column.

    So nothing shifts as the caret goes from cell to cell. They start from `options.table_widths`
    if that fits, and so never narrow. A table in pieces only keeps its widths.
    """
    count, widths = len(table.alignments), list(options.table_widths)
    room = width - _BORDER_AND_PADDING * count - 1
    if len(widths) != count or sum(widths) > room:
        columns = fit_columns(table, options, width, metrics)
        widths = columns.widths if columns else []
    if widths and not table.sample:
        rows = (table.lines[0], *table.lines[2:])
        typed = zip(*(_typed_widths(row.text, count, metrics) for row in rows), strict=True)
        _widen(widths, [max(column) for column in typed], room)
    return tuple(widths)


@lru_cache(maxsize=512)
def _typed_widths(row: str, columns: int, metrics: Metrics) -> tuple[int, ...]:
    """The width of each cell's source, with one more for a space typed after its text."""
    return tuple(
        width_of(printable((Span(cell.text),), metrics), metrics)
        + (bool(cell.text) and row.startswith("  ", cell.end))
        for cell in cell_slices(Slice(0, row), columns)
    )


def rendered_cell(
    cell: Slice, options: Options, is_header: bool, metrics: Metrics, notes: Notes | None = None
) -> Spans:
    (line,) = Prose([cell], options, in_cell=True, notes=notes).render(
        "table.header" if is_header else ""
    )
    spans = line.spans
    if not options.revealed:
        spans = [piece for span in spans for piece in _with_bars_unescaped(span)]
    if not options.revealed and SEPARATOR.search(cell.text):
        spans = [
            Span("", BREAK, piece.offset) if SEPARATOR.match(piece.text) else piece
            for span in spans
            for piece in divided(span, SEPARATOR)
        ]
    return printable(tuple(spans), metrics) or (Span("", "", cell.offset, True),)


def cell_lines(cell: Spans) -> Iterator[Spans]:
    """A rendered cell, divided after each `<br>`."""
    start = 0
    for end, span in enumerate(cell, 1):
        if span.role == BREAK:
            yield cell[start:end]
            start = end
    if start < len(cell):
        yield cell[start:]


def _with_bars_unescaped(span: Span) -> list[Span]:
    """In a table, a bar needs its backslash even inside code or a wiki link."""
    if "\\|" not in span.text or not span.role.endswith(("code", "link")):
        return [span]
    escapes = [at for at in range(len(span.text)) if span.text.startswith("\\|", at)]
    ranges = zip([0, *(at + 1 for at in escapes)], [*escapes, len(span.text)], strict=True)
    return [piece for pieces in cut([span], ranges) for piece in pieces]


def _longest_word(texts: Iterable[str], metrics: Metrics) -> int:
    return max((metrics.width(word) for text in texts for word in _WORD.findall(text)), default=0)


def _longest_typed_words(table: Table, count: int, metrics: Metrics) -> list[int]:
    header, _, *body = table.sample or table.lines
    columns = zip(*(cell_slices(row, count) for row in (header, *body)), strict=True)
    return [_longest_word((cell.text for cell in column), metrics) for column in columns]


def _shrunk(wanted: list[int], words: list[int], typed: list[int], room: int) -> list[int] | None:
    """Widths that fill `room`.

    Each column gets enough for its longest word, then for that word's marks, so that opening a
    cell does not break it. The rest goes to the narrowest first.
    """
    widths = [min(width, _NARROWEST_COLUMN) for width in wanted]
    if sum(widths) > room:
        return None
    marked = [min(source, word + _MARKS) for word, source in zip(words, typed, strict=True)]
    for goals in (words, marked):
        _widen(widths, goals, room)
    _widen(widths, wanted, room)
    return widths


def _widen(widths: list[int], goals: list[int], room: int) -> None:
    """Deals out what is left of `room` to the columns below their goals, the narrowest first."""
    for _ in range(room - sum(widths)):
        short = [index for index, goal in enumerate(goals) if widths[index] < goal]
        if not short:
            break
        widths[min(short, key=widths.__getitem__)] += 1
