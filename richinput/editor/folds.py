"""Long pastes that show as one row."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from richinput.editor.marks import Mark, Marks
from richinput.lines.model import Line, Span, Spans
from richinput.lines.spans import printable, split_at_column, text_of, width_of
from richinput.rendering.options import Options
from richinput.syntax.chunk import MAX_LINE_LENGTH
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import UNICODE_METRICS, Metrics
from richinput.text.patterns import lazy_module
from richinput.text.ranges import Range

if TYPE_CHECKING:
    from richinput.rendering import chunks as renderer
    from richinput.syntax import scanner
else:  # The first frame of an empty draft does without them.
    renderer = lazy_module("richinput.rendering.chunks")
    scanner = lazy_module("richinput.syntax.scanner")

# A fold's first words come from this many of its characters.
SAMPLE_LENGTH = 400
# With room for fewer columns of them than this, it shows none.
_FEWEST_COLUMNS = 6
_WIDEST_WORDS = 48
_STAND_IN = "\u01bb"  # A letter that has no case, and that no language uses.


def fold_of(pasted: str, start: int, most_rows: int, width: int) -> Marks:
    """The fold for text at `start`, if that would take more than `most_rows`. 0 never folds."""
    count = pasted.count("\n") + 1
    if not most_rows or (count <= most_rows and _rows(pasted, most_rows, width) <= most_rows):
        return ()
    size = f"{count:,} pasted lines" if count > most_rows else f"{len(pasted):,} pasted characters"
    return (Mark(start, start + len(pasted), "fold", size),)


def _rows(text: str, most_rows: int, width: int) -> int:
    """Counts rows, but not far past `most_rows`."""
    lines = text[: 4 * (most_rows + 1) * width].expandtabs(4).split("\n")
    return sum(max(1, -(-UNICODE_METRICS.width(line) // width)) for line in lines)


def joined_by_folds(text: str, folds: Sequence[Mark], position: int) -> tuple[Range, set[Mark]]:
    """The line at `position` with all the lines that folds join to it, and those folds."""
    start, end = line_start(text, position), line_end(text, position)
    joined = set()
    for fold in [*folds, *reversed(folds)]:
        if fold.touches(start, end):
            joined.add(fold)
            start, end = (
                min(start, line_start(text, fold.start)),
                max(end, line_end(text, fold.end)),
            )
    return Range(start, end), joined


def folded_spans(
    text: str, start: int, end: int, folds: Iterable[Mark], room: int, metrics: Metrics
) -> Spans:
    """Shows text[start:end] with a label for each fold. Their first words share `room`."""
    folds = sorted(folds)
    edges = [start, *(edge for fold in folds for edge in (fold.start, fold.end)), end]
    between = [
        Span(text[first:last], "", first - start, True)
        for first, last in zip(edges[::2], edges[1::2], strict=True)
    ]
    # Text that is typed after a fold takes no words from it, so the row stays calm.
    room -= width_of(between[:1], metrics) + sum(len(f"[▸ {fold.value}: …] ") for fold in folds)
    spans = between[:1]
    for fold, after in zip(folds, between[1:], strict=True):
        sample = text[fold.start : min(fold.end, fold.start + SAMPLE_LENGTH)]
        words = _first_words(sample, min(_WIDEST_WORDS, room // len(folds)), metrics)
        label = f"[▸ {fold.value}: {words}…]" if words else f"[▸ {fold.value}]"
        spans += Span(label, "label", fold.start - start), after
    return tuple(spans)


def rendered_beside_labels(spans: Spans, options: Options, revealed: Range | None) -> list[Line]:
    """Renders `folded_spans` with a letter for each label. Gives one line, or else none."""
    typed, labels = spans[::2], list(spans[1::2])
    source = _STAND_IN.join(span.text for span in typed)
    if len(source) > MAX_LINE_LENGTH or source.count(_STAND_IN) != len(labels):
        return []
    # Where each character of `source` is in the draft's line.
    offsets = [span.offset + at for span in typed for at in range(len(span.text) + 1)]
    shown = (Range(*(bisect_left(offsets, edge) for edge in revealed)),) if revealed else ()
    options = options._replace(pictures=None, revealed=shown)
    items = renderer.chunk_items(next(scanner.chunks(source)), options)
    if len(items) != 1 or not isinstance(line := items[0], Line):
        return []
    placed = []
    for span in line.spans:
        for found in re.finditer(f"{_STAND_IN}|[^{_STAND_IN}]+", span.text):
            at = span.offset + found.start() if span.verbatim else span.offset
            own = span._replace(text=found[0], offset=offsets[at] if at >= 0 else at)
            placed.append(labels.pop(0) if found[0] == _STAND_IN and labels else own)
    return [] if labels else [line._replace(spans=tuple(placed))]


def _first_words(text: str, columns: int, metrics: Metrics) -> str:
    if columns < _FEWEST_COLUMNS:
        return ""
    spans = printable((Span(" ".join(text.split())),), metrics)
    shown, rest = map(text_of, split_at_column(spans, columns, metrics))
    whole_words = shown.rpartition(" ")[0]
    is_cut = bool(rest) and not rest.startswith(" ")
    return whole_words if is_cut and 2 * len(whole_words) > len(shown) else shown.rstrip()
