"""The bullets, numbers, task boxes and quote bars that start a line."""

from __future__ import annotations

import re

from richinput.lines.model import NO_SOURCE, Line, Span, Spans
from richinput.lines.spans import blank
from richinput.rendering.options import Options
from richinput.syntax.model import TASK, Container, Leaf
from richinput.text.line_index import line_end, line_start

_BULLETS = "•◦▪"
_WIDEST_HANGING_INDENT = 16


def task_box(leaf: Leaf) -> re.Match[str] | None:
    """The `[ ]` or `[x]` with which `leaf` starts a list item."""
    if leaf.kind != "paragraph" or leaf.first_line < 0 or not leaf.containers:
        return None
    item = leaf.containers[-1]
    starts_item = not item.is_quote and item.first_line == leaf.first_line
    return TASK.match(leaf.lines[0].text) if starts_item else None


def prefixes(leaf: Leaf, options: Options) -> tuple[Spans, Spans]:
    """What starts the leaf's first row, and what starts each further row."""
    first: Spans = ()
    further: Spans = ()
    depth = 0
    for container in leaf.containers:
        starts_here = container.first_line == max(0, leaf.first_line)
        if container.is_quote:
            role = f"alert.{container.alert}" if container.alert else "border"
            bar = Span("│ ", role, container.offset if starts_here else NO_SOURCE)
            awaits_space = starts_here and _awaits_space(container.offset + 1, options)
            first += (bar._replace(text="│") if awaits_space else bar,)
            further += (Span("│ ", role),)
            continue
        marker = _marker(container, depth, leaf, options) if starts_here else ()
        hanging = blank(sum(len(span.text) for span in marker) or len(container.marker) + 1)
        first += marker or hanging
        further += hanging
        depth += 1
    return first, further


def bullet(depth: int, offset: int) -> Span:
    return Span(f"{_BULLETS[depth % len(_BULLETS)]} ", "marker", offset)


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
    return any(start == marker_end for start, _ in options.revealed)


def _marker(item: Container, depth: int, leaf: Leaf, options: Options) -> Spans:
    if _awaits_space(item.offset + len(item.marker), options):
        return (Span(item.marker, "marker", item.offset, True),)
    number = (Span(f"{item.marker} ", "marker", item.offset),) if len(item.marker) > 1 else ()
    if item is leaf.containers[-1] and (task := task_box(leaf)):
        box, role = ("☐", "marker") if task[1] == " " else ("☑", "task.done")
        awaits_space = options.revealed and task[0].endswith("]")
        return (*number, Span(box if awaits_space else f"{box} ", role, leaf.lines[0].offset + 1))
    return number or (bullet(depth, item.offset),)
