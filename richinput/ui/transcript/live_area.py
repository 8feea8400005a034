"""The rows above a running prompt: those still changing, and the way past them to scrollback."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Dimension, HSplit, UIContent, UIControl, Window, to_dimension
from prompt_toolkit.layout.screen import Screen as Cells

from richinput.lines.model import Row
from richinput.lines.spans import width_of
from richinput.ui.transcript.host_theme import HostTheme
from richinput.ui.transcript.printer import (
    BEGIN_UPDATE,
    END_UPDATE,
    ERASE_FROM_THIS_ROW,
    folded_height,
)
from richinput.ui.transcript.stage import Frame, Screen, trimmed

_INPUT_SHARE = 0.3
_LEAST_INPUT_ROWS = 5


class LiveArea(UIControl):
    """Part of the application's layout, so that all else which prints above a prompt still can.

    While `is_busy()`, the input keeps to its share of the screen.
    """

    def __init__(self, app: Application[Any], field: Window, is_busy: Callable[[], bool]) -> None:
        self._app, self._field, self._is_busy = app, field, is_busy
        self._rows: Sequence[Row] = ()
        self._widths: list[int] = []
        self._theme = HostTheme()
        self._last: tuple[Cells, Point, int] | None = None  # With its cursor and columns.
        self._is_updating = False

        self._host_container, self._host_height = app.layout.container, field.height
        window = Window(self, height=lambda: Dimension.exact(len(self._rows)))
        app.layout.container = self._container = HSplit([window, self._host_container])
        field.height = self._field_height

    def remove(self) -> None:
        """Restore the layout, but for what someone else has replaced since."""
        self._rows, self._is_busy = (), lambda: False
        if self._app.layout.container is self._container:
            self._app.layout.container = self._host_container
        if self._field.height == self._field_height:
            self._field.height = self._host_height

    def create_content(self, width: int, height: int) -> UIContent:
        rows, style_of = self._rows, self._theme.style_of
        return UIContent(
            lambda index: [(style_of(span.role), span.text) for span in rows[index].spans],
            line_count=len(rows),
            show_cursor=False,
        )

    def room(self) -> int:
        """The rows that the prompt leaves."""
        rows, columns = self._app.output.get_size()
        return max(1, rows - self._host_container.preferred_height(columns, rows).preferred)

    def show(self, frame: Frame, screen: Screen, before: str = "") -> None:
        """Call it just before a frame. `before` erases what was drawn while no prompt ran."""
        assert isinstance(screen.theme, HostTheme)
        rows = [trimmed(row, screen.theme) for row in frame.live]
        widths = [width_of(row.spans, screen.capabilities.metrics) for row in rows]
        # tmux folds a row by the longest that it has been, unless it was erased whole.
        has_shrunk = any(map(int.__lt__, [*widths, *[0] * len(self._widths)], self._widths))
        self._rows, self._widths, self._theme = rows, widths, screen.theme
        folded = self._rows_added_by_folding(screen)
        if before or frame.printed or frame.messages or has_shrunk or folded:
            self._print(before + frame.messages, frame.printed, folded)

    def after_frame(self) -> None:
        app = self._app
        cells = app.renderer.last_rendered_screen
        self._last = cells and (
            cells,
            cells.get_cursor_position(app.layout.current_window),
            app.output.get_size().columns,
        )
        if self._is_updating:
            self._is_updating = False
            app.output.write_raw(END_UPDATE)
            app.output.flush()

    def forget_frame(self) -> None:
        """Something else erased the prompt and had the terminal, which may have been resized."""
        self._last = None

    def _field_height(self) -> Dimension:
        height = to_dimension(self._host_height)
        if not self._is_busy():
            return height
        most = max(_LEAST_INPUT_ROWS, int(self._app.output.get_size().rows * _INPUT_SHARE))
        preferred = min(most, height.preferred) if height.preferred_specified else None
        return Dimension(min(most, height.min), min(most, height.max), preferred=preferred)

    def _rows_added_by_folding(self, screen: Screen) -> int:
        """prompt_toolkit erases as if a narrowed terminal had not folded the rows above the cursor."""
        if self._last is None or screen.columns >= self._last[2]:
            return 0
        cells, cursor, _ = self._last
        widths = [_used_width(cells, y) for y in range(cursor.y)]
        widths.append(min(cursor.x + 1, _used_width(cells, cursor.y) + 1))
        return folded_height(widths, screen.columns, screen.capabilities) - cursor.y - 1

    def _print(self, escapes: str, rows: list[str], folded: int) -> None:
        output, renderer = self._app.output, self._app.renderer
        top = renderer.rows_above_layout if renderer.height_is_known else None
        output.write_raw(BEGIN_UPDATE)
        self._is_updating = True
        if renderer.last_rendered_screen and self._last:
            output.write_raw("\x1b7\r")
            output.cursor_up(self._last[1].y)
            output.write_raw(f"{ERASE_FROM_THIS_ROW}\x1b8")
        renderer.erase()
        if folded:
            output.write_raw(f"\r\x1b[{folded}A{ERASE_FROM_THIS_ROW}\x1b[A")
        output.write_raw(escapes + "".join(f"{row}\r\n" for row in rows))
        if top is None or escapes or folded or renderer.waiting_for_cpr:
            renderer.request_absolute_cursor_position()
        else:  # Asking would hide a bottom toolbar until the answer came.
            renderer.report_absolute_cursor_row(min(output.get_size().rows, top + len(rows) + 1))


def _used_width(cells: Cells, y: int) -> int:
    row = cells.data_buffer[y]
    used = (x + cell.width for x, cell in row.items() if cell.char != " " or "bg:" in cell.style)
    return max(used, default=0)
