"""The rendering of the formula that the caret is in, and where that goes on screen."""

from __future__ import annotations

import re
from collections import Counter, deque
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from richinput.editor.candidate_row import candidate_row
from richinput.editor.formula_finder import Formula, formula_at, still_typed
from richinput.editor.projection import Projection
from richinput.editor.viewport import View
from richinput.lines.model import NO_SOURCE, Line, Row, Span, Spans
from richinput.lines.spans import blank, is_picture, printable, split_at_column, width_of
from richinput.lines.wrap import wrap
from richinput.rendering.pictures import Picture, PictureLookup, PictureRequest
from richinput.text.metrics import Metrics

if TYPE_CHECKING:
    from assist.values import Candidates

_COMMAND = re.compile(r"\\[A-Za-z]+")
_REMEMBERED_VERSIONS = 16
# These set a preview apart from the text that it floats over.
_LEFT_EDGE, _RIGHT_EDGE = Span("┤ ", "border"), Span(" ├", "border")


class Preview(NamedTuple):
    """What to show for the formula that is on screen rows `first_row` to `last_row`."""

    rows: list[Spans]
    is_display: bool
    column: int
    first_row: int
    last_row: int

    def placed(self, view: View, width: int, height: int) -> tuple[list[int | Row], dict[int, Row]]:
        """The rows to show, as indices into the view's or rows of their own, and what covers any.

        No row of the source above the caret moves, and an inline preview moves none at all.
        """
        rows: list[int | Row] = list(range(len(view.rows)))
        below, metrics = self.last_row + 1, view.metrics
        if not self.is_display:
            # A formula on the only rows that there are gets a new row, if there is room for one.
            beside = [row for row in (below, self.first_row - 1) if 0 <= row < len(rows)]
            if not beside:
                return [*rows, _floated(self, Row(()), width, metrics)][:height], {}
            piece, number = view.rows[beside[0]]
            return rows, {beside[0]: _floated(self, piece.rows[number], width, metrics)}

        widest = max(width_of(spans, metrics) for spans in self.rows)
        indent = blank(min(self.column, width - widest))
        own = [row for spans in self.rows for row in wrap(Line(indent + spans), width, metrics)]
        if below + len(own) > height and len(own) <= self.first_row:
            return [*rows[: self.first_row - len(own)], *own, *rows[self.first_row :]], {}
        return [*rows[:below], *own, *rows[below:]][:height], {}


class FormulaPreview:
    """Remembers the formula's last good versions, to show one while it is briefly invalid."""

    def __init__(self) -> None:
        self._last: Formula | None = None
        self._good: deque[str] = deque(maxlen=_REMEMBERED_VERSIONS)
        self._typeset: PictureRequest | None = None

    def of(
        self, projection: Projection, view: View, candidates: Candidates | None
    ) -> Preview | None:
        """`candidates` are for a half-typed name at the caret, and show in place of a fault."""
        draft, caret, last = projection.draft, view.caret, self._last
        formula = formula_at(draft, caret, projection.options)
        if formula is None and last:
            formula = still_typed(last, draft.text, caret)
        if formula is None or last is None or formula.start != last.start:
            self._good.clear()
            self._typeset = None
        self._last = formula
        if formula is None and candidates and candidates.are_environments:
            formula = Formula(caret - len(candidates.prefix) - 1, caret, "\\begin{", False)
        if formula is None or not formula.tex.strip():
            return None
        if projection.is_masked(formula.start, formula.end):
            return None
        start, end = view.cell_of(formula.start), view.cell_of(formula.end - 1)
        first_row, column = start or (0, 0)
        last_row = max(view.cursor.row, end.row) if end else len(view.rows) - 1
        rows = self._rows(formula, projection, candidates)
        return Preview(rows, formula.is_display, column, first_row, last_row)

    def _rows(
        self, formula: Formula, projection: Projection, candidates: Candidates | None
    ) -> list[Spans]:
        from richinput.rendering.formulas import formula_fault

        if rows := self._draw(formula.tex, formula.is_display, projection):
            if formula.tex not in self._good:
                self._good.append(formula.tex)
            is_cycling = candidates and candidates.chosen is not None
            return (
                _with_candidates(rows, candidates, projection)
                if candidates and is_cycling
                else rows
            )
        # A version with a command that is gone is passed over, as `\le` is on the way to `\left`.
        commands = Counter(_COMMAND.findall(formula.tex))
        versions = (
            tex for tex in reversed(self._good) if Counter(_COMMAND.findall(tex)) <= commands
        )
        tex = next(versions, None)
        stale = self._draw(tex, formula.is_display, projection) if tex else None
        rows = [tuple(map(_dimmed, row)) for row in stale or [()]]
        if candidates and (candidates.prefix or candidates.are_environments):
            return _with_candidates(rows, candidates, projection)
        reason = Span(f"✗ {formula_fault(formula.tex, projection.options)}", "error")
        rows[-1] += (*blank(2 * bool(rows[-1])), reason)
        return rows

    def _draw(self, tex: str, is_display: bool, projection: Projection) -> list[Spans] | None:
        from richinput.rendering.formulas import display_formula, inline_formula

        options = projection.options
        if not is_display:
            spans = inline_formula(tex, options._replace(pictures=None), NO_SOURCE)
            return [spans] if spans else None
        if options.pictures:
            options = options._replace(pictures=partial(self._newest_picture, options.pictures))
        return display_formula(tex, options, NO_SOURCE, projection.width, projection.metrics)

    def _newest_picture(self, lookup: PictureLookup, request: PictureRequest) -> Picture | None:
        """Keeps the last picture up while the next is typeset, so that no key flashes text."""
        picture = lookup(request)
        if picture and picture.rows:
            self._typeset = request
        elif picture and picture.status and self._typeset:
            return lookup(self._typeset)
        return picture


def _with_candidates(
    rows: list[Spans], candidates: Candidates, projection: Projection
) -> list[Spans]:
    """Puts the candidates beside the last row. If that row leaves too little room, it gives way."""
    metrics, room = projection.metrics, projection.width - 2 * len(_LEFT_EDGE.text)
    last = (*rows[-1], *blank(3)) if rows[-1] else ()
    if width_of(last, metrics) > room // 2:
        rows, last = [*rows, ()] if len(rows) > 1 else rows, ()
    room -= width_of(last, metrics)
    listed = candidate_row(candidates, projection.options.config.macros, room, metrics)
    return [*rows[:-1], last + listed]


def _dimmed(span: Span) -> Span:
    return span if is_picture(span) else Span(span.text, "math.stale")


def _floated(preview: Preview, under: Row, width: int, metrics: Metrics) -> Row:
    """The row `under`, with a one-row preview over the part of it that is by the formula."""
    spans, column = printable(preview.rows[0], metrics), preview.column
    is_over_text = bool(under.text.strip()) and width > 8
    excess = width_of(spans, metrics) - width + 4 * is_over_text
    if excess > 0:  # The end is what is being typed, and where a fault is named.
        spans = (Span("…", "label"), *split_at_column(spans, excess + 2, metrics)[1])
    if is_over_text:
        spans = tuple(Span(s.text, f"{s.role} floating") for s in (_LEFT_EDGE, *spans, _RIGHT_EDGE))
        column -= len(_LEFT_EDGE.text)
    length = width_of(spans, metrics)
    column = max(0, min(column, width - length))
    before = split_at_column(under.spans, column, metrics)[0]
    covered, after = split_at_column(under.spans, column + length, metrics)
    if after and width_of(covered, metrics) < column + length:  # A wide character is half covered.
        after = (*blank(1), *split_at_column(after, 2, metrics)[1])
    return Row((*before, *blank(column - width_of(before, metrics)), *spans, *after))
