"""The bullets, numbers, task boxes and quote bars that start a line."""

from __future__ import annotations

import re

from richinput.lines.model import NO_SOURCE, Span, Spans
from richinput.lines.spans import blank
from richinput.syntax.model import TASK, Container, Leaf

_BULLETS = "•◦▪"


def task_box(leaf: Leaf) -> re.Match[str] | None:
    """The `[ ]` or `[x]` with which `leaf` starts a list item."""
    if leaf.kind != "paragraph" or leaf.first_line < 0 or not leaf.containers:
        return None
    item = leaf.containers[-1]
    starts_item = not item.is_quote and item.first_line == leaf.first_line
    return TASK.match(leaf.lines[0].text) if starts_item else None


def prefixes(leaf: Leaf, line: int, typing_at: int | None) -> tuple[Spans, Spans]:
    """What starts the first row of the chunk's `line`, and each further row."""
    first: Spans = ()
    further: Spans = ()
    depth = 0
    for container in leaf.containers:
        starts_here = container.first_line == line
        if container.is_quote:
            role = f"alert.{container.alert}" if container.alert else "border"
            bar = Span("│ ", role, container.offset if starts_here else NO_SOURCE)
            awaits_space = starts_here and typing_at == container.offset + 1
            first += (bar._replace(text="│") if awaits_space else bar,)
            further += (Span("│ ", role),)
            continue
        marker = _marker(container, depth, leaf, typing_at) if starts_here else ()
        hanging = blank(sum(len(span.text) for span in marker) or len(container.marker) + 1)
        first += marker or hanging
        further += hanging
        depth += 1
    return first, further


def bullet(depth: int, offset: int) -> Span:
    return Span(f"{_BULLETS[depth % len(_BULLETS)]} ", "marker", offset)


def _marker(item: Container, depth: int, leaf: Leaf, typing_at: int | None) -> Spans:
    if typing_at == item.offset + len(item.marker):  # It may yet become "-5" or "**".
        return (Span(item.marker, "marker", item.offset, True),)
    number = (Span(f"{item.marker} ", "marker", item.offset),) if len(item.marker) > 1 else ()
    if item is leaf.containers[-1] and (task := task_box(leaf)):
        box, role = ("☐", "marker") if task[1] == " " else ("☑", "task.done")
        awaits_space = typing_at is not None and task[0].endswith("]")
        return (*number, Span(box if awaits_space else f"{box} ", role, leaf.lines[0].offset + 1))
    return number or (bullet(depth, item.offset),)
