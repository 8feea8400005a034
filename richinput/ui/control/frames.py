"""Puts one frame of a field together: the draft's rows and whatever goes around them."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from prompt_toolkit.formatted_text import StyleAndTextTuples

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

if TYPE_CHECKING:
    from richinput.editor.formula_preview import FormulaPreview

_PAUSED = Line((Span("Preview paused: the draft is over 4 Mi characters.", "label"),))
# The cursor needs a cell to stand in at the end of a row.
_CURSOR_CELL: StyleAndTextTuples = [("", " ")]


class FrameInputs(NamedTuple):
    """Everything that a field's rows depend on, apart from the height that they may take."""

    projection: Projection
    caret: int
    gutter: Gutter
    theme: Theme


class FieldFrame:
    """The rows that a field shows in one frame.

    Each of `rows` is an index into the draft's rows in `view`, or an extra row such as a hint.
    By the same index, `covered` has what is painted in place of a row that a preview floats over.
    """

    def __init__(
        self,
        inputs: FrameInputs,
        view: View,
        rows: list[int | Row],
        covered: Mapping[int, Row] = {},
    ) -> None:
        self.inputs, self.view, self.rows, self.covered = inputs, view, rows, covered

    def cell_of(self, cell: Cell | None) -> Cell | None:
        """Finds where a cell of the view is in the frame. Returns None if it does not show."""
        if cell is None or cell.row not in self.rows:
            return None
        return Cell(self.rows.index(cell.row), cell.column + self.inputs.gutter.width)

    def place_near(self, row: int) -> RowPlace:
        """The draft's row at, or else nearest above, a row of the frame."""
        shown = [entry for entry in self.rows[: row + 1] if isinstance(entry, int)]
        return self.view.rows[shown[-1] if shown else 0]

    def line_of(self, row: int) -> tuple[int, int] | None:
        """The source line of a row, and how many rows of that line come before it."""
        entry = self.rows[row]
        return self._numbers[entry] if isinstance(entry, int) else None

    def fragments(self, row: int) -> StyleAndTextTuples:
        entry, gutter = self.rows[row], self.inputs.gutter
        prefix: StyleAndTextTuples = [("", " " * gutter.width)]
        if isinstance(entry, int):
            piece, number = self.view.rows[entry]
            entry = self.covered.get(entry) or piece.rows[number]
            if not piece.start and not number:
                prefix = gutter.prefix(0, 0)
            elif gutter.blank is not None:
                prefix = gutter.blank
            else:
                prefix = gutter.prefix(*self.line_of(row) or (0, 1))
        return (
            prefix + fragments_of(entry.spans, self.inputs.theme, self.view.metrics) + _CURSOR_CELL
        )

    @cached_property
    def _numbers(self) -> list[tuple[int, int]]:
        lines = self.inputs.projection.draft.lines
        numbers: list[tuple[int, int]] = []
        for piece, number in self.view.rows:
            start = piece.row_start(number) if number and piece.kind != "source" else piece.start
            line = lines.number_at(piece.start if start is None else start)
            if numbers and line <= numbers[-1][0]:
                numbers.append((numbers[-1][0], numbers[-1][1] + 1))
            else:
                numbers.append((line, 0 if numbers else number))
        return numbers


def live_frame(
    field: Field, inputs: FrameInputs, height: int, formula: FormulaPreview | None
) -> FieldFrame:
    """Takes the draft's rows around the caret, and the add-ons' rows if there is room."""
    projection, config = inputs.projection, field.config
    size = projection.width, projection.metrics
    above = [row for addon in field.addons for row in addon.rows_above(*size)]
    below = [row for addon in field.addons for row in addon.rows_below(*size)]
    if projection.draft.is_too_long:
        below += wrap(_PAUSED, *size)
    below = below[: height - 1]
    if len(above) + len(below) >= height:
        above = []
    room = min(height - len(above) - len(below), config.max_height or height)
    view = field.viewport.view(projection, inputs.caret, room)
    rows: list[int | Row] = list(range(len(view.rows)))
    covered: dict[int, Row] = {}
    is_typing = projection.focus is not None and not projection.focus.selection
    if formula and is_typing and not field.shows_source and config.math and config.math_preview:
        with contained("previewing a formula"):
            if preview := formula.of(projection, view, field.candidates()):
                rows, covered = preview.placed(view, projection.width, room)
    return FieldFrame(inputs, view, [*above, *rows, *below], covered)
