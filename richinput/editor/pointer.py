"""Clicks and drags on a frame."""

from __future__ import annotations

import re
import time
from typing import TYPE_CHECKING

from richinput.editor.draft import Edit
from richinput.editor.frames import Frame
from richinput.editor.motion import position_in
from richinput.editor.pieces import Cell
from richinput.lines.spans import split_at_column
from richinput.rendering.containers import BOXES
from richinput.text.line_index import line_end, line_start

if TYPE_CHECKING:
    from richinput.editor.editor import Editor

_DOUBLE_CLICK_SECONDS = 0.3
_WORD = re.compile(r"\w+|[^\w\s]+")


class Pointer:
    """Moves the caret or ticks a task on a click, and selects on a drag or a double click.

    A press opens a block, which moves the text under the pointer. So a release selects nothing.
    """

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._pressed_at: Cell | None = None
        self._pressed_when = 0.0
        self._may_drag = False

    def press(self, frame: Frame, cell: Cell) -> Edit:
        editor, now = self._editor, time.monotonic()
        is_double = cell == self._pressed_at and now - self._pressed_when < _DOUBLE_CLICK_SECONDS
        self._pressed_at, self._pressed_when, self._may_drag = cell, now, False
        box = None if editor.host.is_read_only() else _task_under(frame, cell)
        if box is not None:
            return Edit(box, box + 1, "x" if editor.text[box] == " " else " ", editor.caret)
        if is_double:
            return _selecting_word(editor.text, editor.caret)
        self._may_drag = True
        return self.place_caret(frame, cell)

    def place_caret(self, frame: Frame, cell: Cell) -> Edit:
        return Edit.moving(position_under(frame, cell))

    def drag(self, frame: Frame, cell: Cell) -> Edit | None:
        """Above the frame or below it, each move goes one row further, which scrolls."""
        editor = self._editor
        # Some terminals report moves within one cell.
        if not self._may_drag or (cell == self._pressed_at and editor.anchor is None):
            return None
        position: int | None = position_under(frame, cell)
        if not 0 <= cell.row < frame.height:
            direction = -1 if cell.row < 0 else 1
            if editor.motion.can_scroll(direction):
                position = editor.motion.by_rows(direction)
        return None if position == editor.caret else editor.motion.to(position, selects=True)


def position_under(frame: Frame, cell: Cell) -> int:
    """An extra row, or a cell under the frame, counts as the draft's nearest row above it."""
    places = map(frame.place_of, range(min(cell.row, frame.height - 1), -1, -1))
    place = next(filter(None, places), frame.view.rows[0])
    return position_in(frame.projection, place, max(0, cell.column))


def _task_under(frame: Frame, cell: Cell) -> int | None:
    """If a rendered task box is in `cell`, the position of the character between its brackets."""
    is_inside = 0 <= cell.row < frame.height and cell.column >= 0
    place = frame.place_of(cell.row) if is_inside else None
    if place is None:
        return None
    spans = split_at_column(frame.row(cell.row).spans, cell.column, frame.view.metrics)[1]
    span = next((span for span in spans if span.text), None)
    if span is None or span.verbatim or span.text[0] != BOXES.get(span.role):
        return None
    return place.piece.start + span.offset


def _selecting_word(text: str, caret: int) -> Edit:
    words = _WORD.finditer(text, line_start(text, caret), line_end(text, caret))
    around = [word.span() for word in words if word.start() <= caret <= word.end()]
    start, end = around[-1] if around else (caret, caret)
    return Edit.moving(end, start)
