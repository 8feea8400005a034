"""The keys that move the caret by cluster, screen row and page."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit.filters import (
    emacs_mode,
    has_completions,
    has_selection,
    vi_insert_mode,
    vi_navigation_mode,
)
from prompt_toolkit.key_binding import KeyPressEvent

from richinput.editor.motion import move_by_rows
from richinput.editor.projection import Projection
from richinput.text.graphemes import next_boundary, previous_boundary
from richinput.ui.field import Field
from richinput.ui.key_table import KeyTable

_MOVING = (emacs_mode | vi_insert_mode | vi_navigation_mode) & ~has_selection


class RowMotion:
    """Remembers the column that a run of vertical moves aims for."""

    def __init__(self, field: Field, project: Callable[[], Projection]) -> None:
        self._field, self._project = field, project
        self._goal: int | None = None
        self._goal_holds_at = (0, 0)

    def move(self, rows: int) -> bool:
        """False if the caret is on the first or last row already."""
        buffer = self._field.buffer
        goal = self._goal if self._goal_holds_at == self._state() else None
        landing = move_by_rows(self._project(), buffer.cursor_position, rows, goal)
        if landing:
            buffer.cursor_position, self._goal = landing
            self._goal_holds_at = self._state()
        return landing is not None

    def line(self, direction: int, event: KeyPressEvent) -> None:
        buffer = self._field.buffer
        rows = direction * event.arg
        for _ in range(abs(rows)):
            if not self.move(1 if rows > 0 else -1):
                (buffer.history_forward if rows > 0 else buffer.history_backward)()
                return

    def page(self, pages: float, event: KeyPressEvent | None = None) -> None:
        """Scrolls under the caret. A draft that fits on the screen goes to its start or end."""
        viewport, buffer = self._field.viewport, self._field.buffer
        if viewport.shown:
            viewport.put_caret_on(viewport.shown.cursor.row)
            rows = max(2, round(abs(pages) * (len(viewport.shown.rows) - 1)))
            if not self.move(rows if pages > 0 else -rows):
                buffer.cursor_position = len(buffer.text) if pages > 0 else 0

    def scroll(self, rows: int) -> None:
        """Moves the caret only to keep it on screen."""
        viewport = self._field.viewport
        shown, projection = viewport.shown, self._project()
        if shown is None:
            return
        edge = (
            projection.rows_after(shown.rows[-1])
            if rows > 0
            else projection.rows_before(shown.rows[0])
        )
        if next(edge, None) is None:
            return
        wanted = shown.cursor.row - rows
        row = min(max(0, wanted), len(shown.rows) - 1)
        for _ in range(abs(row - wanted)):
            self.move(1 if rows > 0 else -1)
        viewport.put_caret_on(row)

    def _state(self) -> tuple[int, int]:
        return self._field.buffer.cursor_position, id(self._field.buffer.text)


def add_row_keys(table: KeyTable, motion: RowMotion) -> None:
    free = _MOVING & ~has_completions
    for direction, arrow, emacs_key, page in (
        (-1, "up", "c-p", "pageup"),
        (1, "down", "c-n", "pagedown"),
    ):
        table.add(arrow, partial(motion.line, direction), free)
        table.add(emacs_key, partial(motion.line, direction), free & emacs_mode)
        table.add(page, partial(motion.page, direction), free)


def add_cluster_keys(table: KeyTable, field: Field) -> None:
    """The stock Left and Right split the whole draft into lines to find the caret's column."""

    def step(forward: bool, event: KeyPressEvent) -> None:
        text, caret = field.buffer.text, field.buffer.cursor_position
        forward ^= event.arg < 0
        for _ in range(abs(event.arg)):
            if text[caret : caret + 1] != "\n" if forward else text[caret - 1 : caret] != "\n":
                caret = (next_boundary if forward else previous_boundary)(text, caret)
        field.buffer.cursor_position = caret

    table.add("left", partial(step, False), _MOVING)
    table.add("right", partial(step, True), _MOVING)
