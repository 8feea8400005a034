"""The bullets, numbers, task boxes and quote bars that start a line."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import partial
from itertools import pairwise, repeat

from assist.grammar import TASK_BOX
from richinput.lines.model import NO_SOURCE, Figure, Item, Line, Span, Spans
from richinput.lines.spans import blank, text_of, width_of
from richinput.rendering.options import Options
from richinput.syntax.leaf import Container, Leaf, callout_family, footnote_sign
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics

# A task's box, by its role.
BOXES = {"marker": "☐", "task.done": "☑"}
_BULLETS = "•◦▪"
_WIDEST_HANGING_INDENT = 16
_QUOTE_BAR = re.compile(r"[ \t]*>[ \t]?")


def task_box(leaf: Leaf) -> re.Match[str] | None:
    """The `[ ]` or `[x]` with which `leaf` starts a list item."""
    if not leaf.containers or leaf.kind != "paragraph" or leaf.first_line < 0:
        return None
    item = leaf.containers[-1]
    starts_item = item.is_item and item.first_line == leaf.first_line
    return TASK_BOX.match(leaf.lines[0].text) if starts_item else None


def in_containers(items: Iterable[Item], leaf: Leaf, source: str, options: Options) -> list[Item]:
    """Puts a leaf's items behind the markers of the containers that it is in."""
    opened = _opened_prefixes(leaf, source, options) if options.by_span else {}
    if not leaf.containers and not opened:
        return list(items)
    first, further = prefixes(leaf, options)
    hanging = _joined(further)
    placed: list[Item] = []
    for item in items:
        markers = further if placed else first
        if isinstance(item, Figure) and leaf.kind == "table" and any(map(any, opened.values())):
            draw = partial(_grid_behind_markers, item, leaf, opened, options)
            return [Figure(draw, _prefixed_lines(item.fallback, _joined(markers), hanging))]
        if opened and isinstance(item, Line):
            typed = opened.pop(_line_of(item.spans + item.prefix, leaf), None)
            markers = _typed_over(markers, typed)
            # A paragraph shows the indent of its later lines anyway.
            if typed and not any(span.verbatim for span in item.prefix):
                item = item._replace(spans=typed[-1] + item.spans)
        placed.append(_prefixed(item, _joined(markers), hanging))
    return placed


def _typed_over(markers: list[Spans], typed: list[Spans] | None) -> list[Spans]:
    """The drawn markers, each replaced by its source if that is revealed."""
    if typed is None:
        return markers
    return [own or drawn for own, drawn in zip(typed[:-1], markers, strict=True)]


def _grid_behind_markers(
    grid: Figure,
    leaf: Leaf,
    opened: dict[int, list[Spans]],
    options: Options,
    width: int,
    metrics: Metrics,
) -> list[Spans] | None:
    """Draws a table with the revealed markers of each source line before that line's first row."""
    first, further = prefixes(leaf, options)
    rows = grid.draw(width - width_of(_joined(further), metrics), metrics)
    if rows is None:
        return None
    waiting, drawn = dict(opened), []
    # An item's marker stands by the top rule, until it opens by the header that it is typed with.
    first = [
        later if own else marker
        for marker, later, own in zip(first, further, opened.get(0, repeat(())), strict=False)
    ]
    for number, row in enumerate(rows):
        typed = waiting.pop(_line_of(row, leaf), None)
        markers = _typed_over(further if number else first, typed)
        drawn.append(_joined(markers) + (typed[-1] if typed else ()) + row)
    return drawn


def indent_of(leaf: Leaf, options: Options) -> int:
    """The columns that the leaf's containers take."""
    return len(text_of(_joined(prefixes(leaf, options)[1]))) if leaf.containers else 0


def prefixes(leaf: Leaf, options: Options) -> tuple[list[Spans], list[Spans]]:
    """What each container puts before the leaf's first row, and before each further row."""
    first: list[Spans] = []
    further: list[Spans] = []
    depth = 0
    for container in leaf.containers:
        starts_here = container.first_line == max(0, leaf.first_line)
        if container.is_quote or container.alert:
            role = f"alert.{callout_family(container.alert)}" if container.alert else "border"
            sign = ">" if options.medium == "speech" else "│"
            bar = Span(f"{sign} ", role, container.offset if starts_here else NO_SOURCE)
            if leaf.kind == "closer" and container is leaf.containers[-1]:
                bar = bar._replace(text="╰ ")
            is_new_quote = starts_here and container.is_quote
            awaits_space = is_new_quote and _awaits_space(container.offset + 1, options)
            first.append((bar._replace(text=sign) if awaits_space else bar,))
            further.append((Span(bar.text, role),))
            continue
        if container.is_directive:  # What follows a tag keeps its indent.
            hanging = blank(container.indent) if container.indent else ()
            first.append(() if starts_here else hanging)
            further.append(hanging)
            continue
        marker = _marker(container, depth, leaf, options) if starts_here else ()
        hanging = blank(len(text_of(marker)) or len(_label(container)) + 1)
        first.append(marker or hanging)
        further.append(hanging)
        depth += container.is_item
    return first, further


def _opened_prefixes(leaf: Leaf, source: str, options: Options) -> dict[int, list[Spans]]:
    """By a line's number in the leaf: the revealed source of each marker, then of its indent."""
    opened: dict[int, list[Spans]] = {}
    for number, line in enumerate(leaf.lines if options.revealed else ()):
        if line.offset >= 0 and options.reveals_line(leaf, number):
            edges = _marker_edges(leaf, number, source)
            opened[number] = [
                (Span(source[start:end], "marker", start, True),)
                # A caret just after a marker that has no space yet is still in it.
                if start < end and options.reveals(start, end + (source[end - 1] not in " \t"))
                else ()
                for start, end in pairwise(edges)
            ]
    return opened


def _marker_edges(leaf: Leaf, number: int, source: str) -> list[int]:
    """Where a line starts, where each container's part of it ends, and where its text starts."""
    content = leaf.lines[number].offset
    edges = [line_start(source, content)]
    for container in leaf.containers:
        start, most = edges[-1], container.indent
        if container.is_quote:
            bar = _QUOTE_BAR.match(source, start, content)
            edges.append(bar.end() if bar else start)
            continue
        is_first_line = container.first_line == leaf.first_line + number
        if is_first_line and container.is_directive:
            most = 0
        elif is_first_line:
            start = container.offset + len(container.marker)
            most = max(1, most - container.lead - len(container.marker))
        rest = source[start:content][:most]
        edges.append(start + len(rest) - len(rest.lstrip(" \t")))
    if not number and (task := task_box(leaf)):
        edges[-1] = content = content + task.end()
    return [*edges, content]


def _line_of(spans: Spans, leaf: Leaf) -> int:
    """The number in the leaf of the source line that rendered spans start in, or -1."""
    offsets = (span.offset for span in spans if span.offset >= 0)
    offset = next(offsets, None)
    return -1 if offset is None else sum(each.end < offset for each in leaf.lines)


def _joined(parts: list[Spans]) -> Spans:
    return sum(parts, ())


def _prefixed(item: Item, first: Spans, further: Spans) -> Item:
    if isinstance(item, Line):
        return Line(item.spans, first + item.prefix, further + item.continuation, item.wrap)
    return Figure(item.draw, _prefixed_lines(item.fallback, first, further), first, further)


def _prefixed_lines(lines: Iterable[Line], first: Spans, further: Spans) -> tuple[Line, ...]:
    return tuple(
        line._replace(
            prefix=(further if index else first) + line.prefix,
            continuation=further + line.continuation,
        )
        for index, line in enumerate(lines)
    )


def bullet(marker: str, depth: int, offset: int) -> Span:
    """A plus sign stays, so that the lines of a pasted diff can be told apart."""
    sign = marker if marker == "+" else _BULLETS[depth % len(_BULLETS)]
    return Span(f"{sign} ", "marker", offset)


def _label(item: Container) -> str:
    return footnote_sign(item.footnote) if item.footnote else item.marker


def as_typed(line: Line, source: str) -> Line:
    """A revealed line of a leaf, behind its containers' markers as they stand in `source`."""
    content = line.spans[0].offset
    start, end = line_start(source, content), line_end(source, content)
    # The parser reads a carriage return as a space, so the text is taken from the source again.
    spans = [Span(source[start:content], "marker", start, True)] if start < content else []
    reached = content
    for text, role, offset, _ in line.spans:
        reached = offset + len(text)
        spans.append(Span(source[offset:reached], role, offset, True))
    if reached < end:
        spans.append(Span(source[reached:end], "", reached, True))
    return Line(tuple(spans), continuation=blank(min(content - start, _WIDEST_HANGING_INDENT)))


def _awaits_space(marker_end: int, options: Options) -> bool:
    """Whether a marker is the last thing typed, so that it may yet become `-5` or `**`."""
    return not options.by_span and any(start == marker_end for start, _ in options.revealed)


def _marker(item: Container, depth: int, leaf: Leaf, options: Options) -> Spans:
    if _awaits_space(item.offset + len(item.marker), options):
        return (Span(item.marker, "marker", item.offset, True),)
    number = (Span(f"{_label(item)} ", "marker", item.offset),) if len(item.marker) > 1 else ()
    if item is leaf.containers[-1] and (task := task_box(leaf)):
        role = "marker" if task[1] == " " else "task.done"
        box = BOXES[role]
        awaits_space = options.revealed and not options.by_span and task[0].endswith("]")
        return (*number, Span(box if awaits_space else f"{box} ", role, leaf.lines[0].offset + 1))
    return number or (bullet(item.marker, depth, item.offset),)
