"""Shows a host's suggestion inside a pair, so that the text reads as it would if it were taken."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from richinput.editor.focus import Focus
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import blank, cut, text_of, width_of
from richinput.lines.styles import HOST_STYLE
from richinput.lines.wrap import wrap
from richinput.text.metrics import Metrics

_ROLE = HOST_STYLE + "class:auto-suggestion"


def rows_with_suggestion(
    rows: Sequence[Row], start: int, text: str, focus: Focus, width: int, metrics: Metrics
) -> list[Row]:
    """The rendered rows of the text at `start`, with the suggestion in the caret's row."""
    shown = []
    for row in rows:
        spans = with_suggestion(row.spans, start, text, focus)
        shown += [row] if spans is row.spans else _wrapped_again(spans, width, metrics)
    return shown


def with_suggestion(spans: Spans, start: int, text: str, focus: Focus) -> Spans:
    """Sets the suggestion around the closers, if the caret is in `spans`, counted from `start`."""
    caret, closers = focus.caret - start, text[focus.caret :]
    split = 0
    for span in spans:
        if span.verbatim and span.offset <= caret < span.offset + len(span.text):
            split += caret - span.offset
            break
        split += len(span.text)
    else:
        return spans
    length = len(text_of(spans))
    end = min(length, split + len(closers))
    places = [(index, index + 1) for index in range(split, end)]
    typed, *closing, rest = cut(spans, [(0, split), *places, (end, length)])
    shown: list[Span] = []
    suggestion = focus.suggestion
    for closer in closing:  # Each stands for the next of its kind, or else goes last.
        inside, _, suggestion = suggestion.partition(text_of(closer))
        shown += Span(inside, _ROLE), *closer
    shown += Span(suggestion, _ROLE), *rest
    # The cursor stays at the start of the suggestion, and the closers do not draw it past that.
    return (*typed, Span("", "", caret, True), *(Span(span.text, span.role) for span in shown))


def _wrapped_again(spans: Spans, width: int, metrics: Metrics) -> list[Row]:
    """Wraps a rendered row that has grown, and hangs the new rows under the start of its text."""
    prefix = tuple(takewhile(lambda span: not span.verbatim, spans))
    indent = blank(width_of(prefix, metrics))
    return wrap(Line(spans[len(prefix) :], prefix, indent), width, metrics)
