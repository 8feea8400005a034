"""The renderer's way in: a chunk as lines and figures, and a chunk or a whole text as rows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from assist.delimiters import literal_ranges
from richinput.faults import contained
from richinput.lines.model import Item, Line, Row, Span
from richinput.lines.spans import text_of, width_of
from richinput.lines.wrap import lay_out
from richinput.rendering.containers import as_typed, in_containers, indent_of
from richinput.rendering.leaves import render_leaf, revealed_lines
from richinput.rendering.options import EVERYTHING, Options
from richinput.rendering.tables import Table, editing_widths
from richinput.syntax.chunk import Chunk, references_in
from richinput.syntax.leaf import Leaf
from richinput.syntax.scanner import chunks
from richinput.text.controls import as_document
from richinput.text.line_index import line_start
from richinput.text.metrics import Metrics

_BLANK_ROW = Row((Span("", "", 0, True),))


def chunk_rows(chunk: Chunk, options: Options, width: int, metrics: Metrics) -> list[Row]:
    """The chunk's rows, with offsets from its start. After a fault they are its plain source."""
    if chunk.source == "\n" and chunk.kind == "gap":  # Nearly half of all chunks are just this.
        return [_BLANK_ROW]
    if options.columns != width:
        options = options._replace(columns=width)
    with contained("rendering a block"):
        items = chunk_items(chunk, options)
        rows = lay_out(items, width, metrics, wraps=not options.line_for_line)
        if options.revealed and rows and not options.by_span:
            rows[-1] = _with_typed_blanks(rows[-1], chunk, width, metrics)
        return rows
    return lay_out(plain_lines(chunk.source), width, metrics)


def chunk_items(chunk: Chunk, options: Options) -> list[Item]:
    """The chunk's lines and figures. With `EVERYTHING` revealed, one line for each of its own."""
    if chunk.oversized or chunk.kind == "gap":
        is_copied = options.medium == "print" and chunk.kind in ("fence", "code")
        lines = plain_lines(chunk.source)
        return [line._replace(wrap="exact") if is_copied else line for line in lines]
    if options.medium == "speech":
        options = options._replace(pictures=None)
    items: list[Item] = []
    for leaf in chunk.leaves if options.keeps_lines else _without_padding(chunk.leaves):
        literal = options.config.literal
        if options.revealed == EVERYTHING or (literal and _hides_token(leaf, chunk, literal)):
            items += [as_typed(line, chunk.source) for line in revealed_lines(leaf, options)]
        else:
            items += _leaf_items(leaf, chunk, _for_leaf(leaf, chunk, options))
    return items


def _without_padding(leaves: Sequence[Leaf]) -> Iterator[Leaf]:
    """Leaves out the blank lines that dialects put under a callout's title and above its closer."""
    for number, leaf in enumerate(leaves):
        inner = leaf.containers[-1] if leaf.kind == "blank" and leaf.containers else None
        if inner and inner.is_directive and inner.alert:
            is_first = 0 <= inner.first_line == leaf.first_line - 1
            is_last = number + 1 < len(leaves) and leaves[number + 1].kind == "closer"
            if is_first or is_last:
                continue
        yield leaf


def edited_table_widths(
    chunk: Chunk, leaf: Leaf, options: Options, width: int, metrics: Metrics
) -> tuple[int, ...]:
    """Column widths for a table that the caret is in, none below `options.table_widths`."""
    width -= indent_of(leaf, options)
    return editing_widths(Table.of(leaf, _cut(leaf, chunk)), options, width, metrics)


def _hides_token(leaf: Leaf, chunk: Chunk, literal: Sequence[str]) -> bool:
    """Whether a host's own token takes in any of the marks that make this leaf what it is."""
    for line in leaf.own_lines:
        start = line_start(chunk.source, line.offset)
        words = line.offset + (len(leaf.markup) + 1 if leaf.markup.startswith("#") else 0)
        for first, end in literal_ranges(chunk.source[start : line.end], literal):
            token = chunk.source[start + first : start + end].lstrip()
            is_in_marker = start + end - len(token) < words
            if is_in_marker or leaf.kind == "rule" or (leaf.kind == "table" and "|" in token):
                return True
    return False


def _cut(leaf: Leaf, chunk: Chunk) -> Chunk | None:
    """The chunk, if the leaf goes on past its end."""
    return chunk if chunk.cut_leaf and leaf is chunk.leaves[-1] else None


def _for_leaf(leaf: Leaf, chunk: Chunk, options: Options) -> Options:
    """Keeps only the revealed ranges that reach the leaf's lines."""
    if not options.revealed:
        return options
    start, end = line_start(chunk.source, leaf.own_lines[0].offset), leaf.lines[-1].end
    reaching = [each for each in options.revealed if each.start <= end and start <= each.end]
    return options._replace(revealed=tuple(reaching))


def _leaf_items(leaf: Leaf, chunk: Chunk, options: Options) -> Iterable[Item]:
    if leaf.containers and (options.pictures or leaf.kind == "table"):
        options = options._replace(columns=options.columns - indent_of(leaf, options))
    return in_containers(render_leaf(leaf, options, _cut(leaf, chunk)), leaf, chunk.source, options)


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


def document_rows(source: str, options: Options, width: int, metrics: Metrics) -> Iterator[Row]:
    found = list(chunks(as_document(source)))
    options = options._replace(references=references_in(found), columns=width)
    for chunk in found:
        yield from chunk_rows(chunk, options, width, metrics)
