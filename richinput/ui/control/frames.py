"""Puts one frame of a field together: the draft's rows and whatever goes around them."""

from __future__ import annotations

from typing import NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples

from richinput.editor.formula_preview import FormulaPreview, with_preview
from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection, RowPlace
from richinput.editor.viewport import View
from richinput.faults import contained
from richinput.lines.model import Line, Row, Span
from richinput.lines.theme import Theme
from richinput.lines.wrap import wrap
from richinput.ui.control.gutter import Gutter
from richinput.ui.field.state import Field
from richinput.ui.paint.fragments import fragments_of

_PAUSED = Line((Span("Preview paused: the draft is over 4 Mi characters.", "label"),))
# The cursor needs a cell to stand in at the end of a row.
_CURSOR_CELL: StyleAndTextTuples = [("", " ")]


class Scene(NamedTuple):
    """What every frame of one state and width is made from."""

    projection: Projection
    caret: int
    gutter: Gutter
    theme: Theme


class Frame:
    """Each entry of `rows` is the index of a row of `view`, or a row that is not the draft's."""

    def __init__(self, scene: Scene, view: View, rows: list[int | Row]) -> None:
        self.scene, self.view, self.rows = scene, view, rows
        self._numbers: list[tuple[int, int]] | None = None

    def cell_of(self, cell: Cell | None) -> Cell | None:
        """A cell of the view as a cell of the frame."""
        if cell is None or cell.row not in self.rows:
            return None
        return Cell(self.rows.index(cell.row), cell.column + self.scene.gutter.width)

    def place_near(self, row: int) -> RowPlace:
        """The draft's row at, or else nearest above, a row of the frame."""
        shown = [entry for entry in self.rows[: row + 1] if isinstance(entry, int)]
        return self.view.rows[shown[-1] if shown else 0]

    def line_of(self, row: int) -> tuple[int, int] | None:
        """The source line of a row, and how many rows of that line come before it."""
        entry = self.rows[row]
        if self._numbers is None:
            self._numbers = self._number_rows()
        return self._numbers[entry] if isinstance(entry, int) else None

    def fragments(self, row: int) -> StyleAndTextTuples:
        entry, gutter = self.rows[row], self.scene.gutter
        prefix: StyleAndTextTuples = [("", " " * gutter.width)]
        if isinstance(entry, int):
            piece, number = self.view.rows[entry]
            entry = piece.rows[number]
            if not piece.start and not number:
                prefix = gutter.prefix(0, 0)
            elif gutter.blank is not None:
                prefix = gutter.blank
            else:
                prefix = gutter.prefix(*self.line_of(row) or (0, 1))
        return (
            prefix + fragments_of(entry.spans, self.scene.theme, self.view.metrics) + _CURSOR_CELL
        )

    def _number_rows(self) -> list[tuple[int, int]]:
        lines = self.scene.projection.draft.lines
        numbers: list[tuple[int, int]] = []
        for piece, number in self.view.rows:
            start = piece.row_start(number) if number and piece.is_closed else piece.start
            line = lines.number_at(piece.start if start is None else start)
            if numbers and line <= numbers[-1][0]:
                numbers.append((numbers[-1][0], numbers[-1][1] + 1))
            else:
                numbers.append((line, 0 if numbers else number))
        return numbers


class Composer:
    def __init__(self, field: Field) -> None:
        self._field = field
        self._formula = FormulaPreview()

    def live(self, scene: Scene, height: int) -> Frame:
        """The draft's rows around the caret, with the add-ons' if there is room."""
        field, projection = self._field, scene.projection
        size = projection.width, projection.metrics
        above = [row for addon in field.addons for row in addon.rows_above(*size)]
        below = [row for addon in field.addons for row in addon.rows_below(*size)]
        if projection.draft.is_too_long:
            below += wrap(_PAUSED, *size)
        below = below[: height - 1]
        if len(above) + len(below) >= height:
            above = []
        room = min(height - len(above) - len(below), field.config.max_height or height)
        view = field.viewport.view(projection, scene.caret, room)
        rows: list[int | Row] = list(range(len(view.rows)))
        if self._previews_formulas(projection):
            with contained("previewing a formula"):
                preview = self._formula.of(projection, view)
                rows = with_preview(rows, preview, room) if preview else rows
        return Frame(scene, view, [*above, *rows, *below])

    def _previews_formulas(self, projection: Projection) -> bool:
        config, focus = self._field.config, projection.focus
        is_editing = focus is not None and not focus.selection and not self._field.shows_source
        return is_editing and config.math and config.math_preview
