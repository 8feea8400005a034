"""Which rows are on screen: the draft's around the caret, and whatever goes around those."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple

from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection, RowPlace
from richinput.lines.model import Row
from richinput.text.metrics import Metrics


class View(NamedTuple):
    """The rows on screen."""

    rows: list[RowPlace]
    caret: int
    cursor: Cell
    metrics: Metrics

    def cell_of(self, position: int) -> Cell | None:
        """Where `position` shows, if it is on screen."""
        for index, (piece, number) in enumerate(self.rows):
            if piece.start <= position < piece.stop:
                cell = piece.cell_of(position, self.metrics)
                row = index + cell.row - number
                return Cell(row, cell.column) if 0 <= row < len(self.rows) else None
        return None


class Viewport:
    """Scrolls. All that it keeps is which screen row the caret is on."""

    def __init__(self) -> None:
        self.shown: View | None = None
        self._edited_from: int | None = None
        self._caret_row: int | None = None
        # A caret that moves or types is kept this many rows from each edge, even at the text's end.
        self.margin = 0

    def scroll(self, rows: int) -> bool:
        """Scrolls with no regard for the caret, if this kind of viewport can."""
        return False

    def note_edit(self, position: int) -> None:
        self._edited_from = (
            position if self._edited_from is None else min(position, self._edited_from)
        )

    def put_caret_on(self, row: int) -> None:
        """Scroll so that the next view has its caret on `row`, as far as the draft allows."""
        self._caret_row = row

    def show(self, view: View) -> None:
        """The view that was drawn. The next one keeps the caret's row where this had it."""
        self.shown, self._edited_from, self._caret_row = view, None, None

    def view(self, projection: Projection, caret: int, height: int) -> View:
        place, column = projection.place_of(caret)
        row = min(max(0, self._wanted_row(projection, caret, place, height)), height - 1)
        margin = min(self.margin, (height - 1) // 3)
        has_moved = self.shown is None or caret != self.shown.caret or self._edited_from is not None
        if has_moved and self._caret_row is None:
            row = min(max(margin, row), height - 1 - margin)
        after, before = projection.rows_after(place), projection.rows_before(place)
        below = list(islice(after, height - 1 - row))
        above = list(islice(before, max(row, height - 1 - max(len(below), margin))))
        below += islice(after, height - 1 - len(above) - len(below))
        rows = [*reversed(above), place, *below]
        return View(rows, caret, Cell(len(above), column), projection.metrics)

    def _wanted_row(self, projection: Projection, caret: int, place: RowPlace, height: int) -> int:
        """Holds one position still, and finds the caret's row from there."""
        shown = self.shown
        if self._caret_row is not None:
            return self._caret_row
        if shown is None:
            return height
        held = caret if self._edited_from is None else min(caret, self._edited_from)
        cell = shown.cursor if held == shown.caret else shown.cell_of(held)
        if cell is None:
            if self._edited_from is not None:
                return shown.cursor.row if len(shown.rows) >= height else height
            held, cell = shown.caret, shown.cursor
        elif self._edited_from is not None:
            # The word being typed may wrap away: hold the start of its row.
            piece, number = shown.rows[cell.row]
            offsets = [span.offset for span in piece.rows[number].spans if span.verbatim]
            held = min(held, piece.start + offsets[0]) if offsets else held
        if held == caret:
            return cell.row

        anchor = projection.place_of(held)[0]
        step = 1 if held < caret else -1
        rows = projection.rows_after(anchor) if held < caret else projection.rows_before(anchor)
        for distance, (piece, number) in enumerate(chain([anchor], islice(rows, height))):
            if piece.start == place.piece.start and number == place.number:
                return cell.row + step * distance
        return step * height


@dataclass(eq=False, repr=False)
class Frame:
    """The rows that a field shows at one moment.

    Each of `entries` is an index into the draft's rows in `view`, or an extra row such as a hint.
    By the same index, `covered` has what shows in place of a row that a preview floats over.
    """

    projection: Projection
    view: View
    entries: list[int | Row]
    covered: Mapping[int, Row] = field(default_factory=dict)

    @classmethod
    def of_rows(cls, projection: Projection, rows: list[RowPlace]) -> Frame:
        """Just these rows of the draft, as for one that is printed."""
        view = View(rows, 0, Cell(0, 0), projection.metrics)
        return cls(projection, view, list(range(len(rows))))

    @property
    def height(self) -> int:
        return len(self.entries)

    @property
    def cursor(self) -> Cell | None:
        return self.cell_of(self.view.cursor)

    def row(self, number: int) -> Row:
        entry = self.entries[number]
        if not isinstance(entry, int):
            return entry
        piece, in_piece = self.view.rows[entry]
        return self.covered.get(entry) or piece.rows[in_piece]

    def place_of(self, number: int) -> RowPlace | None:
        """The draft's row that a row of the frame stands for. An extra row has none."""
        entry = self.entries[number]
        return self.view.rows[entry] if isinstance(entry, int) else None

    def cell_of(self, cell: Cell | None) -> Cell | None:
        """Finds where a cell of the view is in the frame. Returns None if it does not show."""
        if cell is None or cell.row not in self.entries:
            return None
        return Cell(self.entries.index(cell.row), cell.column)

    def line_of(self, number: int) -> tuple[int, int] | None:
        """The source line of a row, and how many rows of that line come before it."""
        entry = self.entries[number]
        return self._numbers[entry] if isinstance(entry, int) else None

    @cached_property
    def _numbers(self) -> list[tuple[int, int]]:
        lines = self.projection.draft.lines
        numbers: list[tuple[int, int]] = []
        for piece, number in self.view.rows:
            start = piece.row_start(number) if number and piece.kind != "source" else piece.start
            line = lines.number_at(piece.start if start is None else start)
            if numbers and line <= numbers[-1][0]:
                numbers.append((numbers[-1][0], numbers[-1][1] + 1))
            else:
                numbers.append((line, 0 if numbers else number))
        return numbers
