"""The text that a host adds to a draft, such as a prompt before it or a hint after it."""

from __future__ import annotations

from itertools import takewhile

from richinput.editor.styling import Styling
from richinput.lines.model import Line, Span, Spans
from richinput.text.line_index import line_end, line_start


def added_around(styling: Styling, text: str, start: int, end: int) -> tuple[Spans, Spans]:
    """What the host puts before the draft and after it, if text[start:end] touches either."""
    before: Spans = ()
    after: Spans = ()
    if start == 0:
        spans = styling.decorate(0, plain_line(text[: line_end(text, 0)])).spans
        before = tuple(takewhile(_is_added, spans))
    if end == len(text):
        last = line_start(text, end)
        spans = styling.decorate(last, plain_line(text[last:])).spans
        after = tuple(takewhile(_is_added, reversed(spans)))[::-1]
    return before, after


def plain_line(text: str) -> Line:
    return Line((Span(text, "", 0, True),))


def _is_added(span: Span) -> bool:
    return span.offset < 0
