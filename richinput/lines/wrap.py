"""Lines and figures to rows of a given width."""

from __future__ import annotations

import sys
from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise

from richinput.lines.model import BREAKABLE, Figure, Item, Line, Row, Span, Spans
from richinput.lines.spans import cut, divided, is_picture, part, printable, text_of, width_of
from richinput.text.controls import SEPARATOR, visible
from richinput.text.metrics import Metrics, character_widths, cluster_width, clusters, is_narrow

# With less room than this beside its prefix, a line gives up the hanging indent.
_LEAST_ROOM = 4
_ENDLESS = sys.maxsize
_NEVER_FIRST = frozenset("、。，．：；？！）］｝〉》」』】〕”’ー々ゃゅょっャュョッ.,:;?!)]}")
_NEVER_LAST = frozenset("（［｛〈《「『【〔“‘([{")


def lay_out(
    items: Iterable[Item], width: int, metrics: Metrics, *, wraps: bool = True, exact: bool = False
) -> list[Row]:
    """Without `wraps`, a line of text is one row however long it is.

    With `exact`, so is an "exact" line that has no prefix, for a terminal to wrap as it prints.
    """
    rows: list[Row] = []
    for item in items:
        if isinstance(item, Figure):
            drawn = _draw(item, width, metrics)
            rows += lay_out(item.fallback, width, metrics, exact=exact) if drawn is None else drawn
        elif exact and item.wrap == "exact" and not item.prefix:
            spans = tuple(Span(visible(span.text), span.role) for span in item.spans)
            rows.append(Row(spans, is_exact=True))
        else:
            rows += wrap(item, width if wraps or item.wrap == "fill" else _ENDLESS, metrics)
    return rows


def printed_height(rows: Sequence[Row], columns: int, metrics: Metrics) -> int | None:
    """How many of a terminal's rows these take, or None if that is for the terminal to say."""
    for row in rows:
        if row.is_exact and ("\t" in row.text or width_of(row.spans, metrics) > columns):
            return None
    return len(rows)


def _draw(figure: Figure, width: int, metrics: Metrics) -> list[Row] | None:
    room = width - max(width_of(figure.prefix, metrics), width_of(figure.continuation, metrics))
    drawn = figure.draw(room, metrics) if room > 0 else None
    if drawn is None:
        return None
    rows: list[Row] = []
    for spans in drawn:
        if not _plainly_fits(text_of(spans), room):
            spans = printable(spans, metrics)
            if width_of(spans, metrics) > room:
                return None
        rows.append(Row((figure.continuation if rows else figure.prefix) + spans))
    return rows


def _plainly_fits(text: str, width: int) -> bool:
    """Most text does, and then needs no measuring."""
    return len(text) <= width and text.isprintable() and is_narrow(text)


def wrap(line: Line, width: int, metrics: Metrics) -> list[Row]:
    """At least one row. Nothing is dropped but the one space at each break between words."""
    width = max(1, width)
    if line.wrap != "fill":
        whole = line.prefix + line.spans
        text = text_of(whole)
        if _plainly_fits(text, width):
            return [Row(whole)]
        may_hold_separator = not text.isprintable()
        if line.wrap == "word" and width < _ENDLESS and may_hold_separator:
            line, *later = _separated(line)
            if later:
                return [row for each in (line, *later) for row in wrap(each, width, metrics)]
    spans, prefix = printable(line.spans, metrics), printable(line.prefix, metrics)
    first_room = width - width_of(prefix, metrics)
    if line.wrap == "fill" and first_room > 0:
        stroke = spans[0]
        return [Row((*prefix, Span(stroke.text * first_room, stroke.role, stroke.offset)))]
    if line.wrap != "fill" and width_of(spans, metrics) <= first_room:
        return [Row(prefix + spans)]

    continuation = printable(line.continuation, metrics)
    room = width - width_of(continuation, metrics)
    if min(first_room, room) < _LEAST_ROOM:
        spans, prefix, continuation, first_room, room = prefix + spans, (), (), width, width
    text, breaks = text_of(spans), _extra_breaks(spans)
    if is_narrow(text) and not breaks:
        ranges = _narrow_ranges(text, first_room, room, line.wrap == "word")
    elif (widths := character_widths(text)) and min(first_room, room) > 1:
        ranges = _measured_ranges(text, widths, first_room, room, line.wrap == "word", breaks)
    else:
        spans = _without_oversized(spans, min(first_room, room), metrics)
        units = _units(spans, min(first_room, room), metrics)
        ranges = _measured_ranges(*units, first_room, room, line.wrap == "word", breaks)
    parts = list(cut(spans, ranges))
    if not parts[-1] and spans[-1].verbatim:  # The break took a trailing space: mark the end.
        parts[-1] = (part(spans[-1], len(spans[-1].text), len(spans[-1].text)),)
    return [Row((continuation if index else prefix) + taken) for index, taken in enumerate(parts)]


def _separated(line: Line) -> list[Line]:
    """The line, broken at each of Unicode's line and paragraph separators."""
    parts: list[list[Span]] = [[]]
    for span in line.spans:
        first, *rest = divided(span, SEPARATOR)[::2]
        parts[-1].append(first)
        parts += [[piece] for piece in rest]
    return [
        Line(tuple(spans), line.continuation if index else line.prefix, line.continuation)
        for index, spans in enumerate(parts)
    ]


def _extra_breaks(spans: Spans) -> set[int]:
    """The places in the text of `spans` that are inside a `BREAKABLE` one."""
    breaks: set[int] = set()
    start = 0
    for span in spans:
        if BREAKABLE in span.role:
            breaks.update(range(start + 1, start + len(span.text)))
        start += len(span.text)
    return breaks


def _narrow_ranges(text: str, room: int, later: int, words: bool) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > room:
        space = text.rfind(" ", start + 1, start + room + 1) if words else -1
        if space < 0 or text[start:space].isspace():
            yield start, start + room
            start += room
        else:
            yield start, space
            start = space + 1
        room = later
    yield start, len(text)


def _units(spans: Spans, room: int, metrics: Metrics) -> tuple[list[str], list[int]]:
    """The clusters and whole pictures that no break may divide, and the width of each."""
    units: list[str] = []
    widths: list[int] = []
    for span in spans:
        if is_picture(span) and (whole := metrics.width(span.text)) <= room:
            units.append(span.text)
            widths.append(whole)
        else:
            found = list(clusters(span.text))
            units += found
            widths += [cluster_width(cluster, metrics.width_rule) for cluster in found]
    return units, widths


def _measured_ranges(
    units: Sequence[str],
    widths: Sequence[int],
    room: int,
    later: int,
    words: bool,
    breaks: Container[int],
) -> Iterator[tuple[int, int]]:
    columns = [0, *accumulate(widths)]
    is_text = isinstance(units, str)
    offsets = range(len(units) + 1) if is_text else [0, *accumulate(map(len, units))]
    start = 0
    while (end := bisect_right(columns, columns[start] + room) - 1) < len(units):
        stop = end
        while (
            words
            and stop > start
            and not (offsets[stop] in breaks or _may_break(units, widths, stop))
        ):
            stop -= 1
        if stop == start or "".join(units[start:stop]).isspace():
            yield offsets[start], offsets[end]
            start = end
        else:
            yield offsets[start], offsets[stop]
            start = stop + (words and units[stop] == " ")
        room = later
    yield offsets[start], offsets[-1]


def _may_break(units: Sequence[str], widths: Sequence[int], index: int) -> bool:
    """At a space, or beside a wide character where Chinese and Japanese punctuation allows."""
    before, after = units[index - 1], units[index]
    if after == " ":
        return True
    if before == " " or after in _NEVER_FIRST or before in _NEVER_LAST:
        return False
    return (widths[index] > 1 and not _is_hangul(after)) or (
        widths[index - 1] > 1 and not _is_hangul(before)
    )


def _is_hangul(cluster: str) -> bool:
    return "\uac00" <= cluster[:1] <= "\ud7a3"


def _without_oversized(spans: Spans, room: int, metrics: Metrics) -> Spans:
    """A cluster wider than a whole row shows as an ellipsis."""
    kept: list[Span] = []
    for span in spans:
        found = list(clusters(span.text))
        if all(cluster_width(cluster, metrics.width_rule) <= room for cluster in set(found)):
            kept.append(span)
            continue
        edges = [0, *accumulate(map(len, found))]
        for (piece,) in cut([span], pairwise(edges)):
            fits = metrics.width(piece.text) <= room
            kept.append(piece if fits else Span("…", piece.role, piece.offset))
    return tuple(kept)
