"""A very long line is wrapped in segments, so that showing part of it costs only that part."""

from __future__ import annotations

from richinput.lines.model import Span, Spans
from richinput.lines.spans import part
from richinput.text.graphemes import next_boundary
from richinput.text.ranges import Range

_SEGMENT_LENGTH = 4096
_LONGEST_WORD = 200


def segment_at(text: str, line: Range, position: int) -> Range:
    def start_of(number: int) -> int:
        if not number:
            return line.start
        nominal = line.start + number * _SEGMENT_LENGTH
        if nominal + 2 * _LONGEST_WORD >= line.end:
            return line.end
        space = text.find(" ", nominal, nominal + _LONGEST_WORD)
        return next_boundary(text, max(space, nominal))

    number = (position - line.start) // _SEGMENT_LENGTH
    if position < start_of(number) or start_of(number) == line.end:
        number -= 1
    return Range(start_of(number), start_of(number + 1))


def spans_between(spans: Spans, start: int, end: int, length: int) -> Spans:
    """What shows offsets `start` to `end` of a line of `length`, with offsets from `start`."""
    taken = []
    reached = 0
    for span in spans:
        if span.offset < 0:
            if start <= reached < end or reached == end == length:
                taken.append(span)
            continue
        reached = span.offset + (len(span.text) if span.verbatim else 1)
        if start < reached and span.offset < end:
            shown = (
                part(span, max(0, start - span.offset), end - span.offset)
                if span.verbatim
                else span
            )
            taken.append(Span(shown.text, shown.role, shown.offset - start, shown.verbatim))
    return tuple(taken)
