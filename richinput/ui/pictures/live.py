"""Ties a surface's pictures to an application's frames."""

from __future__ import annotations

import asyncio
import contextlib
from math import inf
from typing import Any, NamedTuple

from prompt_toolkit.application import Application, get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.styles import DEFAULT_ATTRS

from richinput.config import Config
from richinput.config.actions import spoken
from richinput.pictures.lookup import FIELD_BUDGET, Pictures
from richinput.pictures.painted import Painted, Position, move
from richinput.pictures.surface import Surface
from richinput.rendering.pictures import Picture, PictureLookup, PictureRequest
from richinput.terminal.graphics import MAX_CELLS, PLACEHOLDER
from richinput.ui.control.last_frame import rows_added_above
from richinput.ui.toolkit.application import is_intercepted
from richinput.ui.toolkit.output import (
    blank_runs,
    cells_starting_with,
    rewrite_writes,
    row_differs,
)
from richinput.ui.tty.link import TerminalLink

REPAINT_SECONDS = 0.032
_QUIET_SECONDS = 1.0
_PROBE_COLOR = "0087d7"


class Repaint:
    """Asks `app` for a frame, from any thread. Calls within REPAINT_SECONDS share one frame."""

    def __init__(self) -> None:
        self.app: Application[Any] | None = None
        self._due_on: asyncio.AbstractEventLoop | None = None

    def __call__(self) -> None:
        if self.app and (loop := self.app.loop) and self._due_on is not loop:
            self._due_on = loop
            with contextlib.suppress(RuntimeError):  # The loop has just closed.
                loop.call_soon_threadsafe(loop.call_later, REPAINT_SECONDS, self._fire, self.app)

    def _fire(self, app: Application[Any]) -> None:
        self._due_on = None
        app.invalidate()


class LivePictures:
    """Pictures whose rows are drawn again at every frame.

    When the application ends, consent ends, and the pictures of its last frame stay in scrollback.
    """

    def __init__(self, base: str | None = None) -> None:
        self._repaint = Repaint()
        self.pictures = Pictures(FIELD_BUDGET, self._repaint, base=base)
        self._app: Application[Any] | None = None
        self._run: asyncio.Task[Any] | None = None
        self._frame = -1
        self._has_uploaded = False
        self._narrowing = Narrowing()
        self._overlay: Overlay | None = None
        # How often a painted picture has been on a frame's last row, at this size of screen.
        self._cramped_frames = 0
        self._last_reset = -_QUIET_SECONDS
        self._resend: asyncio.TimerHandle | None = None

    @property
    def needs_spare_row(self) -> bool:
        """Whether a blank row must follow the pictures, since none can be painted on the last."""
        return self._overlay is not None and self._cramped_frames > 0

    def for_frame(self, config: Config) -> PictureLookup:
        """The lookup for the frame being drawn. It may be asked for any number of times."""
        app = get_app()
        if app is not self._app or app.render_counter != self._frame:
            self._follow(app)
            self._frame = app.render_counter
            if app.renderer.last_rendered_screen is None:
                self._after_reset(app)
            self.pictures.begin(self._surface(app, config))
            self._fit_overlay(app)
        return self.look_up

    def upload(self) -> None:
        """Write what the terminal needs, ahead of the frame's own output."""
        if self._app and (escapes := self.pictures.escapes()):
            self._app.output.write_raw(escapes)
            self._has_uploaded = True

    def close(self) -> None:
        """End consent and take our pictures off the terminal."""
        escapes = self.pictures.close()
        self._close_overlay()
        app, self._app = self._app, None
        if app:
            app.before_render -= self._narrowing.before_frame
            app.after_render -= self._after_frame
            app.output.write_raw(escapes)
            app.output.flush()
        run, self._run = self._run, None
        for pending in (run, self._resend):
            if pending:
                pending.cancel()

    def look_up(self, request: PictureRequest, rows: int = MAX_CELLS) -> Picture | None:
        picture = self.pictures(request, rows)
        if picture:
            self.upload()
        return picture

    def _follow(self, app: Application[Any]) -> None:
        if app is not self._app:
            if self._app:
                self.close()
            self._app = self._repaint.app = app
            app.before_render += self._narrowing.before_frame
            app.after_render += self._after_frame
        if self._run is None and app.is_running:
            # The application cancels its tasks after the last frame, however it ends.
            self._run = app.create_background_task(_for_ever())
            self._run.add_done_callback(self._after_run)

    def _fit_overlay(self, app: Application[Any]) -> None:
        """Keeps an overlay for as long as the back end is one that paints."""
        backend = self.pictures.backend
        if self._overlay and self._overlay.backend is not backend:
            self._close_overlay()
        if self._overlay is None and self.pictures.surface.graphics in ("sixel", "iterm2"):
            assert isinstance(backend, Painted)
            self._overlay = Overlay(app, backend)

    def _close_overlay(self) -> None:
        overlay, self._overlay = self._overlay, None
        if overlay:
            overlay.close()

    def _surface(self, app: Application[Any], config: Config) -> Surface:
        capabilities = TerminalLink.of(app).capabilities
        surface = Surface.of(capabilities, config, app.output.get_size().rows, printing=app.is_done)
        if surface.graphics == "kitty" and _is_recolored(app):
            surface = surface._replace(graphics=None)
        if surface.rows != self.pictures.surface.rows:
            self._cramped_frames = 0
        if self._cramped_frames > 1:  # The field has no room for a spare row.
            surface = surface._replace(inline_math=False)
        return surface._replace(
            is_draft=True,
            consent_hint=_hint(config, "allow-images"),
            viewer_hint=_hint(config, "viewer"),
        )

    def _after_reset(self, app: Application[Any]) -> None:
        """The screen was cleared or lent out, and the terminal may have dropped our pictures.

        Printing above the prompt looks the same, so a run of resets waits until it is over.
        """
        if app.loop is None or not self._has_uploaded:
            return
        if self._resend:
            self._resend.cancel()
        if app.loop.time() - self._last_reset >= _QUIET_SECONDS:
            self.pictures.backend.resend()
        else:
            self._resend = app.loop.call_later(_QUIET_SECONDS, self._resend_now, app)
        self._last_reset = app.loop.time()

    def _resend_now(self, app: Application[Any]) -> None:
        self.pictures.backend.resend()
        app.invalidate()

    def _after_frame(self, app: Application[Any]) -> None:
        self._narrowing.after_frame(app)
        was_drawn = app.render_counter == self._frame
        if was_drawn:
            if self._overlay and not self._overlay.paint() and self._cramped_frames < 2:
                self._cramped_frames += 1
                app.invalidate()
            self.pictures.end()
        if app.is_done:
            if was_drawn and not (app.full_screen or app.erase_when_done):
                self.pictures.backend.release_shown()
            self.pictures.backend.remove()
        if escapes := self.pictures.escapes():
            app.output.write_raw(escapes)
            app.output.flush()

    def _after_run(self, run: asyncio.Task[Any]) -> None:
        if run is self._run:
            self.close()


def _is_recolored(app: Application[Any]) -> bool:
    """A cell's colour is its picture's id. Swapped colours change it, as does Ctrl+C's grey."""
    attrs = DEFAULT_ATTRS._replace(color=_PROBE_COLOR)
    if app.exit_style:
        attrs = app.renderer.style.get_attrs_for_style_str(app.exit_style, attrs)
    return app.style_transformation.transform_attrs(attrs).color != _PROBE_COLOR


def _hint(config: Config, action: str) -> str:
    return next(map(spoken, config.keys_for(action)), "")


async def _for_ever() -> None:
    await asyncio.Event().wait()


class Overlay:
    """Paints sixel and iTerm2 pictures over the frames that prompt_toolkit draws.

    Make it before the first frame with such pictures, and `close` it after the last.
    """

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


# During a drag the reported width lags behind, and a count that is too high would erase the host's
# rows. So a frame counts only if it had stood for this long.
_STILL_SECONDS = 0.5


class _Drawn(NamedTuple):
    screen: Screen
    cursor: Point
    columns: int


class Narrowing:
    """Keeps a narrowed terminal from leaving a strip of an old picture above the prompt.

    prompt_toolkit erases a resized frame as if none of its rows had folded.
    """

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
