"""The keys that move the caret by screen row and page."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from prompt_toolkit.application import get_app
from prompt_toolkit.filters import (
    Condition,
    emacs_mode,
    has_completions,
    vi_mode,
    vi_navigation_mode,
    vi_selection_mode,
    vi_waiting_for_text_object_mode,
)
from prompt_toolkit.key_binding import KeyPressEvent

from richinput.editor.motion import move_by_rows
from richinput.editor.projection import Projection
from richinput.ui.field.state import Field
from richinput.ui.keys.clusters import MOVING
from richinput.ui.keys.filters import all_of
from richinput.ui.keys.table import KeyTable, PassedOn
from richinput.ui.toolkit.key_processor import set_count


class RowMotion:
    """Remembers the column that a run of vertical moves aims for."""

    def __init__(self, field: Field, project: Callable[[], Projection]) -> None:
        self._field, self._project = field, project
        self._goal: int | None = None
        self._goal_holds_at = (0, 0)

    def move(self, rows: int) -> bool:
        """Moves the caret down by `rows`, or up. Returns False if there is no row that way."""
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

    def scroll(self, rows: int, event: KeyPressEvent | None = None) -> None:
        """Scrolls by `rows`, and moves the caret only if it would leave the screen."""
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

    def scroll_caret_to(self, share: float, event: KeyPressEvent) -> None:
        """Scrolls until the caret is `share` of the way down the screen, from 0 to 1."""
        viewport = self._field.viewport
        if viewport.shown:
            viewport.put_caret_on(int(share * (len(viewport.shown.rows) - 1)))

    def go_to_shown_line(self, share: float, event: KeyPressEvent) -> None:
        """Goes to the line `share` of the way down. It sends `gg`, so that operators work too."""
        if shown := self._field.viewport.shown:
            piece, number = shown.rows[int(share * (len(shown.rows) - 1))]
            position = piece.row_start(number)
            line = self._field.sync().lines.number_at(piece.start if position is None else position)
            set_count(event, line + 1)
            event.key_processor.feed_multiple([PassedOn("g"), PassedOn("g")], first=True)

    def _state(self) -> tuple[int, int]:
        return self._field.buffer.cursor_position, id(self._field.buffer.text)


def add_row_keys(table: KeyTable, motion: RowMotion) -> None:
    """Binds every key that moves by rows. The stock ones take each row for a source line."""
    free = ~has_completions
    paging = all_of(free, Condition(lambda: get_app().enable_page_navigation_bindings()))
    for direction, arrow, emacs_line, page, emacs_page, vi_page, vi_half, vi_scroll in (
        (-1, "up", "c-p", "pageup", "escape v", "c-b", "c-u", "c-y"),
        (1, "down", "c-n", "pagedown", "c-v", "c-f", "c-d", "c-e"),
    ):
        table.add(arrow, partial(motion.line, direction), mode=MOVING & free)
        table.add(emacs_line, partial(motion.line, direction), mode=emacs_mode & MOVING & free)
        table.add(page, partial(motion.page, direction), mode=free)
        table.add(emacs_page, partial(motion.page, direction), mode=all_of(emacs_mode, paging))
        table.add(vi_page, partial(motion.page, direction), mode=all_of(vi_mode, paging))
        table.add(vi_half, partial(motion.page, direction / 2), mode=all_of(vi_mode, paging))
        table.add(vi_scroll, partial(motion.scroll, direction), mode=all_of(vi_mode, paging))

    commanding = vi_navigation_mode | vi_selection_mode
    for share, target, scrolls in ((0, "H", "t + enter"), (0.5, "M", "z"), (1, "L", "b -")):
        go = partial(motion.go_to_shown_line, share)
        table.add(target, go, mode=commanding | vi_waiting_for_text_object_mode)
        for key in scrolls.split():
            table.add(f"z {key}", partial(motion.scroll_caret_to, share), mode=commanding)
