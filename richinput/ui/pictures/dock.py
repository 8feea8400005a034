"""The dock: a read-only rendering of the draft's tail, above the input."""

from __future__ import annotations

from itertools import islice

from richinput.editor.projection import Projection, RowPlace
from richinput.lines.model import Line, Row, Span
from richinput.lines.spans import split_at_column
from richinput.lines.wrap import wrap

MAX_ROWS = 18
MAX_SHARE = 0.35
_RULES = 2


def dock_room(screen_rows: int) -> int:
    """How many of the draft's rows it can show."""
    return min(MAX_ROWS, int(screen_rows * MAX_SHARE)) - _RULES


def dock_rows(projection: Projection, room: int) -> list[Row]:
    """Between two rules. The upper one says how much is left out. Masked text gets no dock."""
    draft = projection.draft
    if room < 1 or not draft.text:
        return []
    last = projection.piece_at(len(draft.text))
    upwards = list(islice(projection.rows_before(RowPlace(last, len(last.rows))), room))
    top = upwards[-1]
    if projection.is_masked(top.piece.start, len(draft.text)):
        return []
    lines = draft.lines.number_at(top.piece.start)
    left_out = [f"{lines:,} line{'s' * (lines > 1)}"] if lines else []
    if top.number:
        left_out.append("part of a block")
    title = f"Preview · {' and '.join(left_out)} above" if left_out else "Preview"
    width, metrics = projection.width, projection.metrics
    heading = (Span("─ ", "border"), Span(title, "label"), Span(" " + "─" * width, "border"))
    return [
        Row(split_at_column(heading, width, metrics)[0]),
        *(piece.rows[number] for piece, number in reversed(upwards)),
        *wrap(Line((Span("─", "border"),), wrap="fill"), width, metrics),
    ]
