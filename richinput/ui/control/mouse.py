"""Clicks, drags and the wheel on projected rows."""

from __future__ import annotations

import time

from prompt_toolkit.data_structures import Point
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from richinput.editor.motion import position_in
from richinput.lines.spans import split_at_column
from richinput.ui.control.frames import FieldFrame
from richinput.ui.field.state import Field
from richinput.ui.toolkit.buffers import start_shift_selection
from richinput.ui.toolkit.cells import column_at_index

WHEEL_ROWS = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}
_DOUBLE_CLICK_SECONDS = 0.3


def position_under(event: MouseEvent, frame: FieldFrame) -> int:
    row = min(event.position.y, len(frame.rows) - 1)
    column = column_at_index(frame.fragments(row), event.position.x) - frame.inputs.gutter.width
    return position_in(frame.inputs.projection, frame.place_near(row), max(0, column))


def _task_under(cell: Point, frame: FieldFrame) -> int | None:
    """If a rendered task box is in `cell`, the position of the character between its brackets."""
    from richinput.rendering.containers import BOXES

    entry = frame.rows[cell.y]
    if not isinstance(entry, int) or entry in frame.covered:
        return None
    piece, number = frame.view.rows[entry]
    column = cell.x - frame.inputs.gutter.width
    spans = split_at_column(piece.rows[number].spans, column, frame.view.metrics)[1]
    span = next((span for span in spans if span.text), None)
    if column < 0 or span is None or span.verbatim or span.role not in BOXES:
        return None
    return piece.start + span.offset if span.text[0] == BOXES[span.role] else None


def _is_drag(event: MouseEvent) -> bool:
    return event.event_type == MouseEventType.MOUSE_MOVE and event.button != MouseButton.NONE


class Clicks:
    """Moves the caret or ticks a task on a click, and selects on a drag or a double click.

    A press opens a block, which moves the text under the pointer. So a release selects nothing.
    """

    def __init__(self, field: Field) -> None:
        self._field, self._buffer = field, field.buffer
        self._pressed_at: Point | None = None
        self._pressed_when = 0.0
        self._is_double = False

    def handle(self, event: MouseEvent, frame: FieldFrame) -> None:
        buffer = self._buffer
        row = min(event.position.y, len(frame.rows) - 1)
        cell = Point(column_at_index(frame.fragments(row), event.position.x), row)
        if event.event_type == MouseEventType.MOUSE_DOWN:
            now = time.monotonic()
            self._is_double = (
                cell == self._pressed_at and now - self._pressed_when < _DOUBLE_CLICK_SECONDS
            )
            self._pressed_at, self._pressed_when = cell, now
            buffer.exit_selection()
            task = None if buffer.read_only() else _task_under(cell, frame)
            if task is not None:
                self._tick(task)
            elif self._is_double:
                self._select_word()
            else:
                buffer.cursor_position = position_under(event, frame)
        elif _is_drag(event) and self._pressed_at is not None and not self._is_double:
            self._select_to(position_under(event, frame))

    def _tick(self, position: int) -> None:
        """Ticks or unticks a box as one undo step. The caret stays, and no drag starts."""
        # The first frame loads this module, and must not wait for assistance.
        from assist import EditPlan
        from richinput.ui.keys.assistance import apply

        text, self._pressed_at = self._buffer.text, None
        mark = "x" if text[position] == " " else " "
        apply(self._field, EditPlan(position, position + 1, mark, self._buffer.cursor_position))

    def _select_to(self, position: int) -> None:
        if self._buffer.selection_state is None and position != self._buffer.cursor_position:
            start_shift_selection(self._buffer)
        self._buffer.cursor_position = position

    def _select_word(self) -> None:
        start, end = self._buffer.document.find_boundaries_of_current_word()
        self._buffer.cursor_position += start
        self._select_to(self._buffer.cursor_position + end - start)
