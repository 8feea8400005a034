"""Keeps a narrowed terminal from leaving a strip of an old picture above the prompt."""

from __future__ import annotations

from math import inf
from typing import Any, NamedTuple

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout.screen import Screen

from richinput.terminal.graphics.kitty import PLACEHOLDER
from richinput.ui.control.folding import rows_added_above
from richinput.ui.toolkit.redrawing import is_intercepted
from richinput.ui.toolkit.written import cells_starting_with
from richinput.ui.tty.link import TerminalLink

# During a drag the reported width lags behind, and a count that is too high would erase the host's
# rows. So a frame counts only if it had stood for this long.
_STILL_SECONDS = 0.5


class _Drawn(NamedTuple):
    screen: Screen
    cursor: Point
    columns: int


class Narrowing:
    """prompt_toolkit erases a resized frame as if none of its rows had folded."""

    def __init__(self) -> None:
        self._drawn: _Drawn | None = None
        self._drawn_at = -inf

    def after_frame(self, app: Application[Any]) -> None:
        screen, self._drawn = app.renderer.last_rendered_screen, None
        if screen and app.loop and not app.full_screen:
            cursor = screen.get_cursor_position(app.layout.current_window)
            self._drawn = _Drawn(screen, cursor, app.output.get_size().columns)
            self._drawn_at = app.loop.time()

    def before_frame(self, app: Application[Any]) -> None:
        """Erases the rest of a frame with pictures. A transcript does this by itself."""
        drawn = self._drawn
        if drawn is None or app.renderer.last_rendered_screen or is_intercepted(app):
            return
        if (
            app.output.get_size().columns < drawn.columns
            and app.loop
            and app.loop.time() - self._drawn_at >= _STILL_SECONDS
            and TerminalLink.of(app).has_terminal  # After a loan, the frame is elsewhere.
            and cells_starting_with(drawn.screen, PLACEHOLDER)
        ):
            app.output.cursor_up(rows_added_above(app, drawn.screen, drawn.cursor))
            app.output.erase_down()
            app.renderer.request_absolute_cursor_position()
