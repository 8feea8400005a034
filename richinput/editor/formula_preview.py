"""The rendering of the formula that the caret is in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from richinput.editor.draft import Draft
from richinput.editor.projection import Projection
from richinput.editor.viewport import View
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import blank, width_of
from richinput.lines.wrap import wrap
from richinput.rendering.options import Options
from richinput.syntax.model import Chunk
from richinput.text.line_index import line_end

_CLOSERS = {"$$": "$$", "$": "$", "\\(": "\\)", "\\[": "\\]"}


class _Formula(NamedTuple):
    start: int
    end: int
    tex: str
    is_display: bool


class Preview(NamedTuple):
    """Rows for the formula that is on screen rows `first_row` to `last_row`."""

    rows: list[Row]
    first_row: int
    last_row: int


class FormulaPreview:
    """Remembers the last good rendering, to show while the formula is briefly invalid."""

    def __init__(self) -> None:
        self._last: _Formula | None = None
        self._good: list[Spans] = []

    def of(self, projection: Projection, view: View) -> Preview | None:
        options = projection.options._replace(pictures=None)
        draft, caret = projection.draft, view.caret
        formula = _formula_at(draft, caret, options) or self._still_typed(draft.text, caret)
        if formula is None or self._last is None or formula.start != self._last.start:
            self._good = []
        self._last = formula
        if formula is None or not formula.tex.strip():
            return None
        if projection.is_masked(formula.start, formula.end):
            return None
        first, last = view.cell_of(formula.start), view.cell_of(formula.end - 1)
        rows = self._draw(formula, options, projection, first.column if first else 0)
        last_row = max(view.cursor.row, last.row) if last else len(view.rows) - 1
        return Preview(rows, first.row if first else 0, last_row)

    def _draw(
        self, formula: _Formula, options: Options, projection: Projection, column: int
    ) -> list[Row]:
        from richinput.rendering.formulas import display_formula, formula_fault, inline_formula

        width, metrics = projection.width, projection.metrics
        if formula.is_display:
            drawn = display_formula(formula.tex, options, -1, width, metrics)
        else:
            spans = inline_formula(formula.tex, options, -1)
            drawn = [spans] if spans else None
        if drawn:
            self._good = drawn
        else:
            drawn = [
                tuple(Span(span.text, "math.stale") for span in row) for row in self._good
            ] or [()]
            reason = formula_fault(formula.tex, options)
            drawn[-1] += (*blank(2 * bool(drawn[-1])), Span(f"✗ {reason}", "error"))
        indent = blank(min(column, width - max(width_of(spans, metrics) for spans in drawn)))
        return [row for spans in drawn for row in wrap(Line(indent + spans), width, metrics)]

    def _still_typed(self, text: str, caret: int) -> _Formula | None:
        """`$a + $` is no formula, but whoever typed that space is still writing one."""
        last = self._last
        if last is None or last.is_display:
            return None
        opener = next((mark for mark in _CLOSERS if text.startswith(mark, last.start)), None)
        if opener is None:
            return None
        from assist.delimiters import MAX_INLINE_LENGTH, find_closer

        body = last.start + len(opener)
        limit = min(line_end(text, body), body + MAX_INLINE_LENGTH)
        end = find_closer(text, _CLOSERS[opener], body, limit)
        if not body <= caret <= end:
            return None
        return _Formula(last.start, end + len(opener), text[body:end], False)


def with_preview(rows: list[int | Row], preview: Preview, height: int) -> list[int | Row]:
    """Puts the preview below its source; with no room there, over the rows above.

    Either way no row of the source moves.
    """
    below, count = preview.last_row + 1, len(preview.rows)
    if below + count > height and count <= preview.first_row:
        return [*rows[: preview.first_row - count], *preview.rows, *rows[preview.first_row :]]
    return [*rows[:below], *preview.rows, *rows[below:]][:height]


def _formula_at(draft: Draft, caret: int, options: Options) -> _Formula | None:
    found = draft.chunk_at(caret)
    if found is None or found[1].oversized:
        return None
    start, chunk = found
    if not any(sign in chunk.source for sign in ("$", "\\", "math")):
        return None
    for formula in _formulas_near(chunk, caret - start, options):
        if formula.start + (not formula.is_display) <= caret - start < formula.end:
            return formula._replace(start=start + formula.start, end=start + formula.end)
    return None


def _formulas_near(chunk: Chunk, offset: int, options: Options) -> Iterator[_Formula]:
    from richinput.rendering.leaves import formula_of
    from richinput.rendering.prose import Prose
    from richinput.rendering.tables import cell_slices
    from richinput.syntax.blocks import leaves_of
    from richinput.syntax.rules.table import alignments

    for leaf in leaves_of(chunk):
        start, end = leaf.lines[0].offset, leaf.lines[-1].end
        if not start <= offset < end:
            continue
        if (tex := formula_of(leaf)) is not None:
            yield _Formula(start, end - len(leaf.after), tex, True)
        texts = [leaf.lines] if leaf.kind in ("paragraph", "heading") else []
        if leaf.kind == "table":
            columns = len(alignments(leaf.lines[1].text))
            rows = [line for line in leaf.lines if line.offset <= offset <= line.end]
            texts = [[cell] for row in rows for cell in cell_slices(row, columns)]
        for prose in (Prose(lines, options) for lines in texts):
            for run in prose.runs:
                if run.kind == "math":
                    first, last = prose.locate(run.start)[1], prose.locate(run.end - 1)[1]
                    yield _Formula(first, last + 1, run.value, False)
