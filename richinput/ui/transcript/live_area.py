"""The rows above a running prompt: those still changing, and the way past them to scrollback."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import Dimension, HSplit, UIContent, UIControl, Window, to_dimension
from prompt_toolkit.layout.screen import Screen as Cells

from richinput.lines.spans import width_of
from richinput.lines.theme import Theme
from richinput.terminal.ansi import ERASE_FROM_THIS_ROW
from richinput.ui.control.last_frame import erase_from
from richinput.ui.paint.fragments import fragments_of
from richinput.ui.transcript.printer import (
    BEGIN_UPDATE,
    END_UPDATE,
    folded_height,
)
from richinput.ui.transcript.stage import Frame, Screen, trimmed
from richinput.ui.tty.link import TerminalLink

_INPUT_SHARE = 0.3
_LEAST_INPUT_ROWS = 5


class LiveArea(UIControl):
    """Part of the application's layout, so that all else which prints above a prompt still can."""

    def __init__(self, app: Application[Any], field: Window) -> None:
        self._app, self._field = app, field
        self._share: int | None = None
        self._fills_share = False
        self._rows: Sequence[StyleAndTextTuples] = ()
        self._widths: list[int] = []
        self._last: tuple[Cells, Point, int] | None = None  # With its cursor and columns.
        self._is_updating = False
        self._height = 0

        self._host_container, self._host_height = app.layout.container, field.height
        window = Window(self, height=lambda: Dimension.exact(len(self._rows)))
        app.layout.container = self._container = HSplit([window, self._host_container])
        field.height = self._field_height

    def remove(self) -> None:
        """Restore the layout, but for what someone else has replaced since."""
        self._rows, self._share = (), None
        if self._app.layout.container is self._container:
            self._app.layout.container = self._host_container
        if self._field.height == self._field_height:
            self._field.height = self._host_height

    def create_content(self, width: int, height: int) -> UIContent:
        return UIContent(self._rows.__getitem__, line_count=len(self._rows), show_cursor=False)

    def make_room(self, is_busy: bool) -> int:
        """The rows that the prompt leaves. While busy, its input keeps to a share of the screen."""
        rows, columns = self._app.output.get_size()
        self._share, field = None, self._field
        if is_busy:
            share = max(_LEAST_INPUT_ROWS, int(rows * _INPUT_SHARE))
            wanted = field.preferred_height(columns, share).preferred
            self._share, self._fills_share = share, wanted >= share
        prompt = self._host_container.preferred_height(columns, rows).preferred
        # A toolbar and the draft's long rows fold too, if the terminal is narrowed.
        folding = min(prompt, 1 + 2 * len(self._app.current_buffer.text) // max(1, columns))
        return max(min(4, rows - prompt), rows - prompt - folding, 1)

    def show(self, frame: Frame, screen: Screen, before: str = "") -> None:
        """Call it just before a frame. `before` erases what was drawn while no prompt ran."""
        theme, metrics = screen.theme or Theme(), screen.capabilities.metrics
        rows = [trimmed(row, theme).spans for row in frame.live]
        widths = [width_of(row, metrics) for row in rows]
        # tmux folds a row by the longest that it has been, unless it was erased whole.
        has_shrunk = any(map(int.__lt__, [*widths, *[0] * len(self._widths)], self._widths))
        self._rows, self._widths = [fragments_of(row, theme, metrics) for row in rows], widths
        if self._app.renderer.last_rendered_screen is None:
            self._height = 0
            if not TerminalLink.of(self._app).has_terminal:  # It was lent out, not just resized.
                self._last = None
        folded = self._rows_added_by_folding(screen)
        if before or frame.printed or frame.messages or has_shrunk or folded or self._app.is_done:
            self._print(before + frame.messages, frame.printed, folded)

    def after_frame(self) -> None:
        app = self._app
        self._last = None
        if cells := app.renderer.last_rendered_screen:
            cursor = cells.get_cursor_position(app.layout.current_window)
            self._last = cells, cursor, app.output.get_size().columns
            if self._is_updating or cells.height != self._height:  # Rows were written afresh.
                self._empty_unused_rows(cells, cursor)
            self._height = cells.height
        if self._is_updating:
            self._is_updating = False
            app.output.write_raw(END_UPDATE)
        app.output.flush()

    def _empty_unused_rows(self, cells: Cells, cursor: Point) -> None:
        """prompt_toolkit puts a space in each. Folded rows would then scroll, not take them."""
        end = cells.height
        while end > cursor.y + 1 and not self._used_width(cells, end - 1):
            end -= 1
        if end < cells.height:
            self._app.output.write_raw(f"\x1b7\r\x1b[{end - cursor.y}B\x1b[J\x1b8")

    def _field_height(self) -> Dimension:
        height, share = to_dimension(self._host_height), self._share
        if share is None:
            return height
        # A short draft's window still fills the screen, which holds a toolbar at the bottom.
        most = min(share, height.max) if self._fills_share else height.max
        preferred = min(share, height.preferred) if height.preferred_specified else None
        return Dimension(min(share, height.min), most, preferred=preferred)

    def _rows_added_by_folding(self, screen: Screen) -> int:
        """prompt_toolkit erases as if a narrowed terminal had not folded its rows."""
        if self._last is None or screen.columns >= self._last[2]:
            return 0
        cells, cursor, _ = self._last
        widths = [self._used_width(cells, y) for y in range(cursor.y)]
        widths.append(min(cursor.x + 1, self._used_width(cells, cursor.y) + 1))
        return folded_height(widths, screen.columns, screen.capabilities) - cursor.y - 1

    def _print(self, escapes: str, rows: list[str], folded: int) -> None:
        output, renderer = self._app.output, self._app.renderer
        top = renderer.rows_above_layout if renderer.height_is_known else None
        output.write_raw(BEGIN_UPDATE)
        self._is_updating = True
        if renderer.last_rendered_screen and self._last:
            erase_from(output, self._last[1].y)
        renderer.erase()
        if folded:
            output.write_raw(f"\r\x1b[{folded}A{ERASE_FROM_THIS_ROW}\x1b[A")
        output.write_raw(escapes + "".join(f"{row}\r\n" for row in rows))
        if self._app.is_done:
            return
        if top is None or escapes or folded or renderer.waiting_for_cpr:
            renderer.request_absolute_cursor_position()
        else:  # Asking would hide a bottom toolbar until the answer came.
            renderer.report_absolute_cursor_row(min(output.get_size().rows, top + len(rows) + 1))

    def _used_width(self, cells: Cells, y: int) -> int:
        row = cells.data_buffer[y]
        spaces = {cell.style for cell in row.values() if cell.char == " "}
        looks = {style: self._app.renderer.style.get_attrs_for_style_str(style) for style in spaces}
        seen = {style for style, look in looks.items() if look.bgcolor or look.reverse}
        used = (x + cell.width for x, cell in row.items() if cell.char != " " or cell.style in seen)
        return max(used, default=0)
