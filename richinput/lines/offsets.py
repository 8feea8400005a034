"""Changes to spans that go by their offsets in the source."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from richinput.lines.model import Span, Spans
from richinput.lines.spans import part
from richinput.text.ranges import Range

# Styles by source range, in order and not overlapping.
RangeStyles = Sequence[tuple[Range, str]]


def shifted(spans: Iterable[Span], distance: int) -> Spans:
    """The same spans, for source that stands `distance` further on."""
    return tuple([Span(text, role, at + distance, is_typed) for text, role, at, is_typed in spans])


def restyled(spans: Spans, styles: RangeStyles, join: Callable[[str, str], str]) -> Spans:
    """Gives each source character that has a style the role `join(its role, that style)`."""
    edges = [edge for stretch, _ in styles for edge in stretch]
    changed = []
    for span in spans:
        if not span.verbatim or not span.text:
            changed.append(span)
            continue
        start, end = span.offset, span.offset + len(span.text)
        inside = edges[bisect_right(edges, start) : bisect_right(edges, end - 1)]
        for first, last in pairwise(sorted({start, *inside, end})):
            piece = part(span, first - start, last - start)
            number, is_styled = divmod(bisect_right(edges, first), 2)
            role = join(span.role, styles[number][1]) if is_styled else span.role
            changed.append(piece._replace(role=role))
    return tuple(changed)
