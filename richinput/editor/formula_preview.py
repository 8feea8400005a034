"""Finds the formula that the caret is in, draws it, and places that on screen."""

from __future__ import annotations

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from assist.delimiters import MATH_CLOSERS, MAX_INLINE_LENGTH, find_closer
from assist.grammar import columns_of
from assist.values import Candidates, NextTab, TabAction
from richinput.editor.draft import Draft
from richinput.editor.frames import View
from richinput.editor.projection import Projection
from richinput.lines.model import NO_SOURCE, Line, Row, Span, Spans
from richinput.lines.spans import blank, is_picture, printable, split_at_column, width_of
from richinput.lines.wrap import wrap
from richinput.rendering.formulas import display_formula, formula_fault, inline_formula
from richinput.rendering.leaves import formula_of
from richinput.rendering.options import Options
from richinput.rendering.pictures import Picture, PictureLookup, PictureRequest
from richinput.rendering.prose import Prose
from richinput.rendering.tables import cell_slices
from richinput.syntax.chunk import Chunk
from richinput.text.line_index import line_end, line_start
from richinput.text.metrics import Metrics

_COMMAND = re.compile(r"\\[A-Za-z]+")
_REMEMBERED_VERSIONS = 16
_MOST_SHOWN = 6
# No LaTeX name is longer.
_LONGEST_NAME = 40
_HINTS: dict[TabAction | None, str] = {
    "build": "Tab takes it",
    "argument": "Tab moves on",
    "cell": "Tab: next cell",
    "leave": "Tab leaves",
}
_GAP, _MORE = Span("  "), Span("  …", "label")
# These set a preview apart from the text that it floats over.
_LEFT_EDGE, _RIGHT_EDGE = Span("┤ ", "border"), Span(" ├", "border")


class Formula(NamedTuple):
    """`start` and `end` take in the delimiters, and `tex` does not."""

    start: int
    end: int
    tex: str
    is_display: bool


def _still_typed(last: Formula, text: str, caret: int) -> Formula | None:
    """Follows the last formula through a state in which the parser does not take it for one.

    `$a + $` is no formula, but whoever typed that space is still writing one.
    """
    opener = next((mark for mark in MATH_CLOSERS if text.startswith(mark, last.start)), None)
    if opener is None or last.is_display:
        return None
    body = last.start + len(opener)
    limit = min(line_end(text, body), body + MAX_INLINE_LENGTH)
    end = find_closer(text, MATH_CLOSERS[opener], body, limit)
    if text.startswith("\\" + MATH_CLOSERS[opener], caret - 1, limit) and not 0 <= end < caret:
        end = caret  # The backslash of a new command escapes the closer until its first letter.
    if not body <= caret <= end:
        return None
    return Formula(last.start, end + len(opener), text[body:end], False)


def _may_be_opening(text: str, caret: int) -> bool:
    """Quickly rules out a formula that has no closer yet, and an environment's half-typed name."""
    line = text[max(line_start(text, caret), caret - MAX_INLINE_LENGTH) : caret]
    return line.count("$") % 2 == 1 or "\\begin{" in line[-_LONGEST_NAME:]


def _formula_at(draft: Draft, caret: int, options: Options) -> Formula | None:
    found = draft.chunk_at(caret)
    if found is None or found[1].oversized:
        return None
    start, chunk = found
    if not any(sign in chunk.source for sign in ("$", "\\", "math")):
        return None
    for formula in _formulas_near(chunk, caret - start, options):
        first = formula.start if formula.is_display else formula.start + 1
        if first <= caret - start < formula.end:
            return formula._replace(start=start + formula.start, end=start + formula.end)
    return None


def _formulas_near(chunk: Chunk, offset: int, options: Options) -> Iterator[Formula]:
    for leaf in chunk.leaves:
        start, end = leaf.lines[0].offset, leaf.lines[-1].end
        if not start <= offset < end:
            continue
        if (tex := formula_of(leaf)) is not None:
            yield Formula(start + len(leaf.before), end - len(leaf.after), tex, True)
        texts = [leaf.lines] if leaf.kind in ("paragraph", "heading") else []
        if leaf.kind == "table":
            columns = len(columns_of(leaf.lines[0].text, leaf.lines[1].text))
            rows = [line for line in leaf.lines if line.offset <= offset <= line.end]
            texts = [[cell] for row in rows for cell in cell_slices(row, columns)]
        for prose in (Prose(lines, options) for lines in texts):
            for run in prose.runs:
                if run.kind == "math":
                    first, last = prose.locate(run.start)[1], prose.locate(run.end - 1)[1]
                    yield Formula(first, last + 1, run.value, False)


class Preview(NamedTuple):
    """What to show for the formula that is on screen rows `first_row` to `last_row`."""

    rows: list[Spans]
    is_display: bool
    column: int
    first_row: int
    last_row: int
    # The screen is the field's own, so a row past the text's end moves nothing.
    may_add_row: bool

    def placed(self, view: View, width: int, height: int) -> tuple[list[int | Row], dict[int, Row]]:
        """The rows to show, as indices into the view's or rows of their own, and what covers any.

        No row of the source above the caret moves, and an inline preview moves none at all.
        """
        rows: list[int | Row] = list(range(len(view.rows)))
        below, metrics = self.last_row + 1, view.metrics
        if not self.is_display:
            # A formula on the only rows that there are gets a new row, if there is room for one.
            beside = [row for row in (below, self.first_row - 1) if 0 <= row < len(rows)]
            if not beside or (self.may_add_row and len(rows) == below < height):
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
        self,
        projection: Projection,
        view: View,
        next_tab: Callable[[], NextTab | None],
        *,
        fills_screen: bool,
    ) -> Preview | None:
        """Draws the formula as Tab would build it, and says what Tab does."""
        draft, caret, last = projection.draft, view.caret, self._last
        formula = _formula_at(draft, caret, projection.options)
        if formula is None and last:
            formula = _still_typed(last, draft.text, caret)
        tab = next_tab() if formula or _may_be_opening(draft.text, caret) else None
        if formula is None and tab and tab.action:
            formula = Formula(max(0, tab.start - 1), caret, draft.text[tab.start : caret], False)
        if formula is None or last is None or formula.start != last.start:
            self._good.clear()
            self._typeset = None
        self._last = formula
        if formula and tab and tab.tex:
            formula = formula._replace(tex=tab.tex)
        if formula is None or not formula.tex.strip():
            return None
        if projection.is_masked(formula.start, formula.end):
            return None
        start, end = view.cell_of(formula.start), view.cell_of(formula.end - 1)
        first_row, column = start or (0, 0)
        last_row = max(view.cursor.row, end.row) if end else len(view.rows) - 1
        rows = self._rows(formula, projection, is_explained=bool(tab and tab.candidates))
        if tab and tab.candidates:
            rows = _with_candidates(rows, tab, tab.candidates, projection)
        elif tab and tab.action:
            rows = _with_hint(rows, tab.action, formula.is_display, projection)
        return Preview(rows, formula.is_display, column, first_row, last_row, fills_screen)

    def _rows(self, formula: Formula, projection: Projection, is_explained: bool) -> list[Spans]:
        """If the formula is invalid, gives the reason, unless candidates will explain it."""
        if rows := self._draw(formula.tex, formula.is_display, projection):
            if formula.tex not in self._good:
                self._good.append(formula.tex)
            return rows
        # A version with a command that is gone is passed over, as `\le` is on the way to `\left`.
        commands = Counter(_COMMAND.findall(formula.tex))
        versions = (
            tex for tex in reversed(self._good) if Counter(_COMMAND.findall(tex)) <= commands
        )
        tex = next(versions, None)
        stale = self._draw(tex, formula.is_display, projection) if tex else None
        rows = [tuple(map(_dimmed, row)) for row in stale or [()]]
        if is_explained:
            return rows
        reason = Span(f"✗ {formula_fault(formula.tex, projection.options)}", "error")
        rows[-1] += (*blank(2), reason) if rows[-1] else (reason,)
        return rows

    def _draw(self, tex: str, is_display: bool, projection: Projection) -> list[Spans] | None:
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


def _with_hint(
    rows: list[Spans], action: TabAction, is_display: bool, projection: Projection
) -> list[Spans]:
    """Says what Tab does. With no room beside the formula, that is said only if it edits it."""
    hint = (*blank(3), Span(_HINTS.get(action, ""), "label"))
    if width_of((*rows[-1], *hint), projection.metrics) <= _room(projection):
        return [*rows[:-1], rows[-1] + hint]
    if action != "build":
        return rows
    return [*rows, hint[1:]] if is_display else [rows[0] + hint]


def _room(projection: Projection) -> int:
    return projection.width - 2 * len(_LEFT_EDGE.text)


def _with_candidates(
    rows: list[Spans], tab: NextTab, candidates: Candidates, projection: Projection
) -> list[Spans]:
    """Puts the candidates beside the last row. If that row leaves too little room, it gives way."""
    metrics, room = projection.metrics, _room(projection)
    last = (*rows[-1], *blank(3)) if rows[-1] else ()
    if width_of(last, metrics) > room // 2:
        rows, last = [*rows, ()] if len(rows) > 1 else rows, ()
    key = "Tab takes " if tab.action == "complete" else "Shift+Tab: "
    if tab.action in _HINTS and room - width_of(last, metrics) > 50:
        key = f"{_HINTS[tab.action]}   {key}"
    last += (Span(key, "label"),)
    room -= width_of(last, metrics)
    listed = _candidate_row(candidates, projection.options.config.macros, room, metrics)
    return [*rows[:-1], last + listed]


def _dimmed(span: Span) -> Span:
    return span if is_picture(span) else Span(span.text, "math.stale")


def _floated(preview: Preview, under: Row, width: int, metrics: Metrics) -> Row:
    """The row `under`, with a one-row preview over the part of it that is by the formula."""
    spans, column = printable(preview.rows[0], metrics), preview.column
    is_over_text = bool(under.text.strip()) and width > 8
    if is_over_text and spans[-1].text == _HINTS["leave"]:  # That is not worth hiding text for.
        spans = spans[:-2]
    room = width - 2 * len(_LEFT_EDGE.text) if is_over_text else width
    excess = width_of(spans, metrics) - room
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


def _candidate_row(
    candidates: Candidates, macros: Mapping[str, str], width: int, metrics: Metrics
) -> Spans:
    """Lists the names that Tab would take: the first that fit, or the page with the chosen one."""
    from richinput.tex.formula import command_symbol, environment_symbol  # Only math loads TeX.

    row: Spans = ()
    count = 0
    for index, name in enumerate(candidates.names):
        if candidates.are_environments:
            symbol = environment_symbol(name)
        else:
            name, symbol = "\\" + name, command_symbol(name, macros)
        entry: Spans = (Span(name, "strong" if index == (candidates.chosen or 0) else "label"),)
        entry += (Span(" " + symbol, "math"),) if symbol else ()
        fits = count < _MOST_SHOWN and width_of((*row, _GAP, *entry, _MORE), metrics) <= width
        if row and not fits:
            if index > (candidates.chosen or 0):
                return (*row, _MORE)
            row, count = (), 0
        row, count = (*row, _GAP, *entry) if row else entry, count + 1
    return row
