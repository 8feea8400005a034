"""Code in a frame."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.lines.model import Line, Span, Spans
from richinput.rendering.highlight import highlight
from richinput.syntax.model import Leaf, Slice

BAR = (Span("│ ", "border"),)


def frame_top(label: Spans, offset: int) -> Line:
    corner = (
        (Span("╭─ ", "border", offset), *label, Span(" "))
        if label
        else (Span("╭", "border", offset),)
    )
    return Line((Span("─", "border", offset),), corner, BAR, "fill")


def frame_bottom(offset: int) -> Line:
    # Only the corner leads back to the source, so that a caret at the end stands beside it.
    return Line((Span("─", "border"),), (Span("╰", "border", offset),), (), "fill")


def framed_code(leaf: Leaf, goes_on: bool) -> Iterator[Line]:
    """The part of the frame that is in this chunk."""
    first, last = leaf.lines[0], leaf.lines[-1]
    if leaf.first_line >= 0:
        label: Spans = ()
        if leaf.kind == "front_matter":
            label = (Span("front matter", "label", first.offset),)
        elif leaf.info:
            label = (Span(leaf.info, "label", first.offset + first.text.rfind(leaf.info), True),)
        yield frame_top(label, first.offset)
    for line, spans in colored_lines(leaf):
        if line.offset >= 0:
            yield Line(spans, BAR, BAR, "char")
    if not goes_on:
        yield frame_bottom(last.offset if leaf.kind != "code" and leaf.closed else last.end)


def colored_lines(leaf: Leaf) -> Iterator[tuple[Slice, Spans]]:
    """The code itself, the prologue's lines included."""
    body = leaf.lines if leaf.kind == "code" else leaf.body
    language = "yaml" if leaf.kind == "front_matter" else leaf.language
    for line, pieces in zip(body, highlight(language, [line.text for line in body]), strict=True):
        spans = []
        offset = line.offset
        for text, role in pieces:
            spans.append(Span(text, role, offset, True))
            offset += len(text)
        yield line, tuple(spans)
