"""The renderer's way in: a chunk as lines and figures, or as rows."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.faults import contained
from richinput.lines.model import Figure, Item, Line, Row, Span, Spans
from richinput.lines.spans import text_of, width_of
from richinput.lines.wrap import lay_out
from richinput.rendering.containers import as_typed, prefixes
from richinput.rendering.leaves import render_leaf, revealed_lines
from richinput.rendering.options import EVERYTHING, Options
from richinput.syntax.blocks import leaves_of
from richinput.syntax.model import Chunk, Leaf
from richinput.text.metrics import Metrics


def chunk_rows(chunk: Chunk, options: Options, width: int, metrics: Metrics) -> list[Row]:
    """The chunk's rows, with offsets from its start. After a fault they are its plain source."""
    with contained("rendering a block"):
        items = chunk_items(chunk, options._replace(columns=width))
        rows = lay_out(items, width, metrics, wraps=not options.line_for_line)
        if options.revealed and rows:
            rows[-1] = _with_typed_blanks(rows[-1], chunk, width, metrics)
        return rows
    return lay_out(plain_lines(chunk.source), width, metrics)


def chunk_items(chunk: Chunk, options: Options) -> list[Item]:
    """The chunk's lines and figures. With `EVERYTHING` revealed, one line for each of its own."""
    if chunk.oversized or chunk.kind == "gap":
        return list(plain_lines(chunk.source))
    items: list[Item] = []
    leaves = leaves_of(chunk)
    for leaf in leaves:
        if options.revealed == EVERYTHING:
            items += [as_typed(line, chunk.source) for line in revealed_lines(leaf, options)]
        else:
            cut_chunk = chunk if chunk.cut_leaf and leaf is leaves[-1] else None
            items += _in_containers(leaf, options, cut_chunk)
    return items


def _in_containers(leaf: Leaf, options: Options, cut_chunk: Chunk | None) -> Iterator[Item]:
    first, further = prefixes(leaf, options)
    if further:
        options = options._replace(columns=options.columns - len(text_of(further)))
    for item in render_leaf(leaf, options, cut_chunk):
        yield _prefixed(item, first, further) if first else item
        first = further


def plain_lines(source: str) -> Iterator[Line]:
    offset = 0
    for text in source.removesuffix("\n").split("\n"):
        yield Line((Span(text.removesuffix("\r"), "", offset, True),))
        offset += len(text) + 1


def _with_typed_blanks(row: Row, chunk: Chunk, width: int, metrics: Metrics) -> Row:
    """Shows the spaces typed after a formula, an underline or an alert, as prose does itself."""
    source = chunk.source.rstrip("\r\n")
    start = len(source.rstrip(" "))
    if start == len(source) or text_of(row.spans).endswith(" "):
        return row
    blanks = source[start:][: max(0, width - width_of(row.spans, metrics))]
    return Row((*row.spans, Span(blanks, "", start, True))) if blanks else row


def _prefixed(item: Item, first: Spans, further: Spans) -> Item:
    if isinstance(item, Line):
        return Line(item.spans, first + item.prefix, further + item.continuation, item.wrap)
    fallback = tuple(
        line._replace(
            prefix=(further if index else first) + line.prefix,
            continuation=further + line.continuation,
        )
        for index, line in enumerate(item.fallback)
    )
    return Figure(item.draw, fallback, first, further)
