"""Lists the LaTeX names that Tab would take, each with its symbol."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from richinput.lines.model import Span, Spans
from richinput.lines.spans import width_of
from richinput.text.metrics import Metrics

if TYPE_CHECKING:
    from assist.values import Candidates

_MOST_SHOWN = 6
_GAP, _MORE = Span("  "), Span("  …", "label")


def candidate_row(
    candidates: Candidates, macros: Mapping[str, str], width: int, metrics: Metrics
) -> Spans:
    """Returns as many as fit in `width`: the first ones, or the page that has the chosen one."""
    from richinput.tex.formula import command_symbol, environment_symbol

    row: Spans = ()
    count = 0
    for index, name in enumerate(candidates.names):
        if candidates.are_environments:
            symbol = environment_symbol(name)
        else:
            name, symbol = "\\" + name, command_symbol(name, macros)
        entry: Spans = (Span(name, "strong" if index == candidates.chosen else "label"),)
        entry += (Span(" " + symbol, "math"),) if symbol else ()
        fits = count < _MOST_SHOWN and width_of((*row, _GAP, *entry, _MORE), metrics) <= width
        if row and not fits:
            if index > (candidates.chosen or 0):
                return (*row, _MORE)
            row, count = (), 0
        row, count = (*row, _GAP, *entry) if row else entry, count + 1
    return row
