"""Lines as the block protocol's three types of content."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from richinput.lines.model import Line, Span, Spans
from richinput.lines.palette import rgb
from richinput.lines.theme import Color, Theme
from richinput.text.controls import visible

PLAIN, STYLED, LINES = "text/plain", "text/styled", "text/lines"

# Bounds on the JSON for a character and for a span or line, which keep a message under its limit.
_BYTES_PER_CHARACTER, _BYTES_PER_SPAN, _BYTES_PER_MESSAGE = 4, 256, 900_000
_LONGEST_SPAN = 100_000


def flatten(line: Line, content_type: str, width: int) -> Line:
    """`line` with no prefix, and with a fill drawn to `width` unless the terminal can do that."""
    if line.wrap != "fill":
        return line._replace(spans=line.prefix + line.spans, prefix=())
    if content_type == LINES and not line.prefix:
        return line
    room = max(1, width - sum(len(span.text) for span in line.prefix))
    drawn = Span(line.spans[0].text * room, line.spans[0].role)
    return Line((*line.prefix, drawn), wrap="char")


def batches(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Flat `lines` in lots that each fit a message. Each later lot continues the one before."""
    batch: list[Line] = []
    size = 0
    for line in lines:
        spans: list[Span] = []
        size += _BYTES_PER_SPAN * (1 + len(line.continuation))
        for span in _short_spans(line.spans):
            cost = _BYTES_PER_SPAN + _BYTES_PER_CHARACTER * len(span.text)
            if size + cost > _BYTES_PER_MESSAGE and line.wrap != "fill":
                yield [*batch, line._replace(spans=tuple(spans))]
                batch, spans, size, line = [], [], 0, Line(())
            spans.append(span)
            size += cost
        if size > _BYTES_PER_MESSAGE and batch:
            yield batch
            batch, size = [Line(())], 0
        batch.append(line._replace(spans=tuple(spans)))
    yield batch


def content_data(lines: Sequence[Line], content_type: str, theme: Theme) -> object:
    """The JSON value for flat `lines`."""
    if content_type == LINES:
        return [_line_data(line, theme) for line in lines]
    if content_type == PLAIN:
        return "\n".join(visible("".join(span.text for span in line.spans)) for line in lines)
    data: list[object] = []
    for index, line in enumerate(lines):
        if index:
            data.append({"text": "\n"})
        data += _spans_data(line.spans, theme)
    return data


def _short_spans(spans: Spans) -> Iterator[Span]:
    for span in spans:
        for start in range(0, len(span.text), _LONGEST_SPAN):
            yield Span(span.text[start : start + _LONGEST_SPAN], span.role)


def _line_data(line: Line, theme: Theme) -> object:
    data: dict[str, Any] = {"spans": _spans_data(line.spans, theme)}
    if line.wrap == "fill":
        return data | {"fill": True}
    if line.wrap == "char":
        data["wrap"] = "char"
    if continuation := _spans_data(line.continuation, theme):
        data["continuation"] = continuation
    return data


def _spans_data(spans: Spans, theme: Theme) -> list[object]:
    return [{"text": visible(span.text), **_style(span.role, theme)} for span in spans if span.text]


def _style(role: str, theme: Theme) -> dict[str, object]:
    look = theme.look(role)
    style = {
        "foreground": _color(look.foreground),
        "background": _color(look.background),
        "bold": look.bold,
        "italic": look.italic,
        "underline": look.underline,
        "strikethrough": look.strike,
    }
    chosen = {key: value for key, value in style.items() if value}
    return {"style": chosen} if chosen else {}


def _color(color: Color | None) -> object:
    if color is None:
        return None
    return {"palette": color} if isinstance(color, int) else {"rgb": list(rgb(color))}
