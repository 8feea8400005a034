"""Measuring and cutting runs of spans."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from richinput.lines.model import HREF, NO_SOURCE, Span, Spans
from richinput.text.controls import CONTROL, visible
from richinput.text.metrics import Metrics, clusters
from richinput.text.patterns import lazy_pattern

TAB_STOP = 4
_TAB_OR_CONTROL = lazy_pattern(f"\t|{CONTROL.pattern}")


def text_of(spans: Iterable[Span]) -> str:
    text = ""
    for span in spans:
        text += span.text
    return text


def width_of(spans: Iterable[Span], metrics: Metrics) -> int:
    width = 0
    for span in spans:
        text = span.text
        width += len(text) if text.isascii() else metrics.width(text)
    return width


@lru_cache(maxsize=256)
def blank(width: int) -> Spans:
    return (Span(" " * width),) if width > 0 else ()


def part(span: Span, start: int, end: int) -> Span:
    offset = span.offset + start if span.verbatim else span.offset
    return Span(span.text[start:end], span.role, offset, span.verbatim)


def cut(spans: Sequence[Span], ranges: Iterable[tuple[int, int]]) -> Iterator[Spans]:
    """The spans in each of some ascending character ranges. Empty ones mark places, and stay."""
    index = base = 0
    count = len(spans)
    for start, end in ranges:
        taken = []
        while index < count and base <= end:
            span = spans[index]
            stop = base + len(span.text)
            if start <= base and stop <= end:
                taken.append(span)
            elif start < stop and base < end and start < end and base < stop:
                taken.append(part(span, start - base if start > base else 0, end - base))
            if stop > end:
                break
            index, base = index + 1, stop
        yield tuple(taken)


def split_at_column(spans: Spans, column: int, metrics: Metrics) -> tuple[Spans, Spans]:
    """What fits in `column` cells, and the rest."""
    text = text_of(spans)
    length = 0
    for cluster in clusters(text):
        column -= metrics.width(cluster)
        if column < 0:
            break
        length += len(cluster)
    head, tail = cut(spans, [(0, length), (length, len(text))])
    return head, tail


def printable(spans: Spans, metrics: Metrics) -> Spans:
    """The spans with controls made visible and tabs made blanks. A picture's cells pass."""
    for span in spans:
        if not span.text.isprintable():
            return _made_printable(spans, metrics)
    return spans


def _made_printable(spans: Spans, metrics: Metrics) -> Spans:
    shown = []
    column = 0
    for span in spans:
        for piece in [span] if is_picture(span) else divided(span, _TAB_OR_CONTROL):
            if piece.text == "\t":
                piece = Span(" " * (TAB_STOP - column % TAB_STOP), piece.role, piece.offset)
            elif not is_picture(span) and (name := visible(piece.text)) != piece.text:
                piece = Span(name, piece.role, piece.offset, piece.verbatim and len(name) == 1)
            shown.append(piece)
            column += metrics.width(piece.text)
    return tuple(shown)


def divided(span: Span, pattern: re.Pattern[str]) -> list[Span]:
    """The parts of `span` between the matches, empty ones too, with each match between them."""
    inner = [edge for match in pattern.finditer(span.text) for edge in match.span()]
    return [part(span, start, end) for start, end in pairwise([0, *inner, len(span.text)])]


def is_picture(span: Span) -> bool:
    return "picture" in span.role and "picture" in span.role.split()


def address_in(role: str) -> str:
    """Where text of this role leads, or "" if it is no hyperlink."""
    return next((word.removeprefix(HREF) for word in role.split() if word.startswith(HREF)), "")


def standing_for(spans: Iterable[Span], offset: int = NO_SOURCE) -> Spans:
    """The same spans, each leading back to `offset`."""
    return tuple(Span(span.text, span.role, offset) for span in spans)


def without_trailing_blanks(spans: Spans) -> Spans:
    if not spans or spans[-1].text[-1:] not in " ":
        return spans
    text = text_of(spans)
    length = len(text.rstrip(" "))
    return spans if length == len(text) else next(cut(spans, [(0, length)]))
