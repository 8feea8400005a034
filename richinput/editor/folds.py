"""Long pastes that show as one row."""

from __future__ import annotations

from itertools import islice

from richinput.editor.draft import Draft
from richinput.lines.model import Line, Span
from richinput.rendering.options import Options
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import UNICODE_METRICS
from richinput.text.ranges import Range

# A paste is judged by this many of its first chunks.
_SAMPLE = 24


def fold_paste(draft: Draft, start: int, end: int, options: Options) -> None:
    """Fold text[start:end] if it is long and renders as nothing better."""
    from richinput.editor.layouts import is_source
    from richinput.rendering.chunks import chunk_rows
    from richinput.syntax.scanner import chunks

    end -= draft.text.endswith("\n", start, end)
    limit = options.config.fold_lines
    if not limit or draft.text.count("\n", start, end) < limit:
        return
    context = draft.context_at(start)
    first = context.start if context else line_start(draft.text, start)
    lead_in = context.prologue if context else ""
    position = first - len(lead_in)
    for chunk in islice(chunks(lead_in + draft.text[first:end]), _SAMPLE):
        position += len(chunk.source)
        if position > start and not chunk.oversized:
            rows = chunk_rows(chunk, options, 1000, UNICODE_METRICS)
            if not is_source(rows, chunk.source):
                return
    draft.folds = sorted([*draft.folds, Range(start, end)])


def folded_line(text: str, folds: list[Range], position: int) -> tuple[Range, Line] | None:
    """The lines around `position` that folds join into one, and what they show as."""
    if not folds:
        return None
    start, end = line_start(text, position), line_end(text, position)
    joined: list[Range] = []
    for fold in [*folds, *reversed(folds)]:
        if fold.start <= end and start <= fold.end and fold not in joined:
            joined.append(fold)
            start, end = (
                min(start, line_start(text, fold.start)),
                max(end, line_end(text, fold.end)),
            )
    if not joined:
        return None
    spans = []
    shown_to = start
    for fold in sorted(joined):
        count = text.count("\n", *fold) + 1
        spans.append(Span(text[shown_to : fold.start], "", shown_to - start, True))
        spans.append(Span(f"[▸ {count:,} pasted lines]", "label", fold.start - start))
        shown_to = fold.end
    spans.append(Span(text[shown_to:end], "", shown_to - start, True))
    return Range(start, end), Line(tuple(spans))
