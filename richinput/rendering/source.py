"""A chunk's own text, lightly styled, for while it is being edited."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate

from richinput.faults import contained
from richinput.lines.model import Line, Span
from richinput.lines.spans import blank
from richinput.rendering.code import colored_lines
from richinput.rendering.leaves import heading_role
from richinput.rendering.options import Options
from richinput.rendering.prose import Prose, source_role
from richinput.rendering.tables import cell_slices
from richinput.syntax.blocks import leaves_of
from richinput.syntax.model import Chunk, Leaf, Slice
from richinput.syntax.rules.table import alignments

# (length, role) pairs that cover a slice.
Roles = tuple[tuple[int, str], ...]

_WIDEST_HANGING_INDENT = 16


def source_lines(chunk: Chunk, options: Options) -> list[Line]:
    """One line for each of the chunk's, with offsets that count from that line's start."""
    texts = chunk.source.removesuffix("\n").split("\n")
    lines = [Line((Span(text, "", 0, True),)) for text in texts]
    starts = [*accumulate([len(text) + 1 for text in texts], initial=0)]
    with contained("styling source"):
        for leaf in leaves_of(chunk):
            numbers = range(leaf.first_line, leaf.end_line)
            for number, part, roles in zip(numbers, leaf.lines, _roles(leaf, options), strict=True):
                if number >= 0:
                    lines[number] = _styled(texts[number], part.offset - starts[number], roles)
    return lines


@lru_cache(maxsize=512)
def _styled(text: str, column: int, roles: Roles) -> Line:
    spans = [Span(text[:column], "marker", 0, True)] if column else []
    position = column
    for length, role in roles:
        if length:
            spans.append(Span(text[position : position + length], role, position, True))
            position += length
    if position < len(text) or not spans:
        spans.append(Span(text[position:], "", position, True))
    return Line(tuple(spans), continuation=blank(min(column, _WIDEST_HANGING_INDENT)))


def _roles(leaf: Leaf, options: Options) -> list[Roles]:
    if leaf.kind == "paragraph":
        return _prose_roles(leaf.lines, options, "")
    if leaf.kind == "heading":
        return _prose_roles(leaf.lines, options, heading_role(leaf))
    if leaf.kind == "table":
        columns = len(alignments(leaf.lines[1].text))
        return [_row_roles(line.text, columns, at == 1) for at, line in enumerate(leaf.lines)]
    if leaf.kind in ("fence", "code", "front_matter"):
        code = dict(colored_lines(leaf))
        return [
            tuple([(len(span.text), span.role) for span in code[line]])
            if line in code
            else ((len(line.text), "markup"),)
            for line in leaf.lines
        ]
    role = {"math": "math", "source": ""}.get(leaf.kind, "markup")
    return [((len(line.text), role),) for line in leaf.lines]


def _prose_roles(lines: list[Slice], options: Options, role: str) -> list[Roles]:
    prose = Prose(lines, options)
    found: list[list[tuple[int, str]]] = [[] for _ in lines]
    for run in prose.runs:
        for number, span in prose.verbatim(
            run.start, run.end, f"{role} {source_role(run)}".strip()
        ):
            found[number].append((len(span.text), span.role))
    return [tuple(roles) for roles in found]


@lru_cache(maxsize=512)
def _row_roles(row: str, columns: int, is_delimiter: bool) -> Roles:
    def pieces() -> Iterator[tuple[int, str]]:
        position = 0
        for cell in () if is_delimiter else cell_slices(Slice(0, row), columns):
            yield cell.offset - position, "markup"
            yield from _prose_roles([cell], Options(), "")[0]
            position = cell.end
        yield len(row) - position, "markup"

    return tuple(pieces())
