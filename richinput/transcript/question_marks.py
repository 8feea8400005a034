"""The marks that show an open question, and how all other output is kept from showing them."""

from __future__ import annotations

from collections.abc import Iterable

from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.operations import Amend, Append, Operation
from richinput.lines.wrap import wrap
from richinput.text.metrics import Metrics

BAR = Span("▍ ", "alert.warning")
# A screen reader may skip a bar, so in accessible mode a question starts with words.
SPOKEN = Span("Answer needed: ", "alert.warning strong spoken")
_QUOTED = Span("Quoted: ", "label")


def disarmed(row: Row, metrics: Metrics) -> Row:
    """Keeps a row that is no question's from starting with the bar."""
    before, bar, _ = row.text.partition(BAR.text[0])
    # The terminal may start a row anywhere in an exact one.
    if bar and (row.is_exact or not metrics.width(before)):
        return row._replace(spans=_without_bars(row.spans))
    return row


def disarmed_operation(operation: Operation) -> Operation:
    """A terminal that owns blocks wraps their lines itself, so a row may start anywhere."""

    def plain(lines: Iterable[Line]) -> tuple[Line, ...]:
        return tuple(line._replace(spans=_without_bars(line.spans)) for line in lines)

    match operation:
        case Append(lines=lines):
            return operation._replace(lines=plain(lines))
        case Amend(edit=edit):
            return operation._replace(edit=edit._replace(lines=plain(edit.lines)))
    return operation


def quoted_if_spoken(row: Row, width: int, metrics: Metrics) -> list[Row]:
    """Says that a row is quoted if it is no question's, and yet would be read out as one."""
    if not _sound(row.text).startswith(_sound(SPOKEN.text)) or row.spans[0].role == SPOKEN.role:
        return [row]
    return wrap(Line((_QUOTED, *row.spans), continuation=(_QUOTED,)), width, metrics)


def _sound(text: str) -> str:
    return "".join(filter(str.isalpha, text.casefold()))


def _without_bars(spans: Spans) -> Spans:
    return tuple(span._replace(text=span.text.replace(BAR.text[0], "|")) for span in spans)
