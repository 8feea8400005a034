"""Moving the caret by screen rows."""

from __future__ import annotations

from collections import deque
from itertools import dropwhile, islice
from typing import NamedTuple

from richinput.editor.pieces import Cell
from richinput.editor.projection import Projection, RowPlace
from richinput.lines.spans import width_of
from richinput.text.graphemes import cluster_at, previous_boundary


class Landing(NamedTuple):
    """`column` is the one to aim for next time; None means wherever the caret then shows."""

    position: int
    column: int | None


def move_by_rows(projection: Projection, caret: int, rows: int, goal: int | None) -> Landing | None:
    """Where the caret lands, or None if there is no row that way.

    One row down into a rendered block is its first character, and one row up its last.
    """
    place, column = projection.place_of(caret)
    column = column if goal is None else goal
    ahead = projection.rows_after(place) if rows > 0 else projection.rows_before(place)
    # Rows that lead back to the caret itself, such as a frame's, are passed over.
    ahead = dropwhile(lambda row: rows > 0 and position_in(projection, row, column) <= caret, ahead)
    reached = deque(islice(ahead, abs(rows)), maxlen=1)
    if not reached:
        return None
    piece, text = reached[0].piece, projection.draft.text
    if piece.kind != "source" and piece is not place.piece and abs(rows) == 1:
        last_character = max(piece.start, previous_boundary(text, piece.end))
        return Landing(piece.start if rows > 0 else last_character, None)
    position = position_in(projection, reached[0], column)
    if rows < 0 and position >= caret:
        return Landing(previous_boundary(text, caret), column) if caret else None
    return Landing(position, column)


def position_in(projection: Projection, place: RowPlace, column: int) -> int:
    """The caret position for a cell of a row."""
    piece, number = place
    text, metrics = projection.draft.text, projection.metrics
    is_last = number == len(piece.rows) - 1
    if is_last and piece.stop > piece.end and column >= width_of(piece.rows[number].spans, metrics):
        return piece.end
    position = min(len(text), piece.position_at(Cell(number, column), metrics))
    # The end of a row broken inside a word is the start of the next.
    if position == piece.stop or (
        piece.kind == "source" and piece.cell_of(position, metrics).row > number
    ):
        return previous_boundary(text, position)
    return cluster_at(text, position)[0] if position < len(text) else position
