"""Clicks, drags and the wheel on projected rows."""

from __future__ import annotations

import time

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.data_structures import Point
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from richinput.editor.motion import position_in
from richinput.ui.control.frames import FieldFrame
from richinput.ui.toolkit.buffers import start_shift_selection
from richinput.ui.toolkit.cells import column_at_index

WHEEL_ROWS = {MouseEventType.SCROLL_UP: -1, MouseEventType.SCROLL_DOWN: 1}
_DOUBLE_CLICK_SECONDS = 0.3


def position_under(event: MouseEvent, frame: FieldFrame) -> int:
    row = min(event.position.y, len(frame.rows) - 1)
    column = column_at_index(frame.fragments(row), event.position.x) - frame.inputs.gutter.width
    return position_in(frame.inputs.projection, frame.place_near(row), max(0, column))


def _is_drag(event: MouseEvent) -> bool:
    return event.event_type == MouseEventType.MOUSE_MOVE and event.button != MouseButton.NONE


class Clicks:
    """Moves the caret on a click, and selects on a drag or a double click.

    A press opens a block, which moves the text under the pointer. So a release selects nothing.
    """

    def __init__(self, buffer: Buffer) -> None:
        self._buffer = buffer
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
            if self._is_double:
                self._select_word()
            else:
                buffer.cursor_position = position_under(event, frame)
        elif _is_drag(event) and self._pressed_at is not None and not self._is_double:
            self._select_to(position_under(event, frame))

    def _select_to(self, position: int) -> None:
        if self._buffer.selection_state is None and position != self._buffer.cursor_position:
            start_shift_selection(self._buffer)
        self._buffer.cursor_position = position

    def _select_word(self) -> None:
        start, end = self._buffer.document.find_boundaries_of_current_word()
        self._buffer.cursor_position += start
        self._select_to(self._buffer.cursor_position + end - start)
