"""Paints sixel and iTerm2 pictures over the frames that prompt_toolkit draws."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout.screen import Screen

from richinput.pictures.painted import Painted, Position, move
from richinput.terminal.graphics.kitty import PLACEHOLDER
from richinput.ui.toolkit.written import (
    blank_runs,
    cells_starting_with,
    rewrite_writes,
    row_differs,
)


class Overlay:
    """Make it before the first frame with such pictures, and `close` it after the last."""

    def __init__(self, app: Application[Any], backend: Painted) -> None:
        self._app, self.backend = app, backend
        self._screen: Screen | None = None
        self.close = rewrite_writes(app.output, PLACEHOLDER, self._rewrite)

    def paint(self) -> bool:
        """Mends what the frame has erased. False if a picture is on its last row, and so left out.

        That row may be the terminal's last, where a picture would scroll the screen.
        """
        app, backend = self._app, self.backend
        before, screen = self._screen, app.renderer.last_rendered_screen
        self._screen = screen
        if screen is None:
            return True
        if before is not None:
            backend.note_changed_rows(lambda row: row_differs(before, screen, row))
        if not backend.is_damaged:
            return True
        rows, columns = app.output.get_size()
        last_row = min(screen.height, rows) - 1
        found = cells_starting_with(screen, PLACEHOLDER)
        markers = {(x, y): text for (x, y), text in found.items() if x < columns and y < last_row}
        cursor = screen.get_cursor_position(app.layout.current_window)
        repair = backend.repaint(markers, cursor)
        app.output.hide_cursor()
        self._write_blanks(
            screen, [(x, y) for x, y in repair.stale if x < columns and y < last_row]
        )
        app.output.write_raw(repair.escapes)
        if screen.show_cursor:
            app.output.show_cursor()
        app.output.flush()
        left_out = "".join(text for (_, y), text in found.items() if y == last_row)
        # They stay damaged, since a row added below would not get them written again.
        return backend.blanked(left_out) == left_out

    def _write_blanks(self, screen: Screen, cells: list[Position]) -> None:
        """Writes the blank ones among these cells again, in their own colours, with wrapping on."""
        app, output = self._app, self._app.output
        runs = blank_runs(screen, cells, PLACEHOLDER)
        if not runs:
            return
        cursor = screen.get_cursor_position(app.layout.current_window)
        output.enable_autowrap()
        for x, y, length, style in runs:
            output.write_raw("\x1b7\r" + move(x, y - cursor.y))
            attrs = app.renderer.style.get_attrs_for_style_str(style)
            output.set_attributes(app.style_transformation.transform_attrs(attrs), app.color_depth)
            output.write_raw(" " * length + "\x1b8")
        if app.full_screen:
            output.disable_autowrap()

    def _rewrite(self, text: str) -> str:
        """The last frame is written once, from top to bottom, as printed text is."""
        return self.backend.printable(text) if self._app.is_done else self.backend.blanked(text)
