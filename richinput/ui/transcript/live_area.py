"""Shows the rows that may still change above a running prompt, and prints the final ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import Dimension, UIContent, UIControl, Window, to_dimension
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.mouse_events import MouseEvent, MouseEventType

from richinput.lines.model import Spans
from richinput.lines.spans import width_of
from richinput.lines.theme import Theme
from richinput.transcript.presenter import Destination, Update, trimmed
from richinput.transcript.printer import BEGIN_UPDATE, END_UPDATE
from richinput.transcript.question_marks import BAR
from richinput.transcript.questions import choice_in
from richinput.ui.control.last_frame import erase_from, rows_added_above
from richinput.ui.paint import fragments_of
from richinput.ui.toolkit.output import erase_and_print, used_width
from richinput.ui.toolkit.painting import RowPainter
from richinput.ui.toolkit.stack import Stack

_INPUT_SHARE = 0.3
_LEAST_INPUT_ROWS = 5


class LiveArea(UIControl):
    """A window in the prompt's layout, so that `run_in_terminal` erases and redraws it too."""

    def __init__(
        self, app: Application[Any], field: Window, on_click: Callable[[str | None], None]
    ) -> None:
        self.is_stale = False  # The terminal was resized, so the next frame starts afresh.
        # The terminal may have been narrowed before we hear of it. Such rows must then wrap, for
        # if they were clipped, erasing them as folded would take printed rows too.
        self.has_long_rows = False
        self._app, self._field, self._on_click = app, field, on_click
        self._spans: Sequence[Spans] = ()
        self._share: int | None = None
        self._fills_share = False
        self._rows: Sequence[StyleAndTextTuples] = ()
        self._widths: list[int] = []
        self._last: tuple[Screen, Point, int] | None = None  # With its cursor and columns.
        self._is_updating = False
        self._height = 0

        self._host_container, self._host_height = app.layout.container, field.height
        window = Window(self, height=lambda: Dimension.exact(len(self._rows)))
        self._painter = RowPainter(window)
        app.layout.container = self._container = Stack([window, self._host_container])
        field.height = self._field_height

    @property
    def is_on_screen(self) -> bool:
        return self._last is not None

    def remove(self) -> None:
        """Restore the layout, but for what someone else has replaced since."""
        self._rows, self._share = (), None
        if self._app.layout.container is self._container:
            self._app.layout.container = self._host_container
        if self._field.height == self._field_height:
            self._field.height = self._host_height

    def create_content(self, width: int, height: int) -> UIContent:
        def line(index: int) -> StyleAndTextTuples:
            row = self._rows[index]
            is_painted = index < height and self._painter.paint(index, row, width)
            return [] if is_painted else row

        return UIContent(line, line_count=len(self._rows), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        """Tells of a click on a question, with the choice that it was on."""
        row = self._spans[mouse_event.position.y] if self._spans else ()
        is_on_question = row and row[0].role == BAR.role and row[0].text[0] == BAR.text[0]
        if mouse_event.event_type != MouseEventType.MOUSE_UP or not is_on_question:
            return NotImplemented
        self._on_click(choice_in(row))
        return None

    def share_screen(self, is_busy: bool) -> None:
        """While busy, the input keeps to a share of the screen."""
        rows, columns = self._app.output.get_size()
        self._share, field = None, self._field
        if is_busy:
            share = max(_LEAST_INPUT_ROWS, int(rows * _INPUT_SHARE))
            wanted = field.preferred_height(columns, share).preferred
            self._share, self._fills_share = share, wanted >= share

    def room(self) -> int:
        """Gives the rows that the prompt leaves."""
        rows, columns = self._app.output.get_size()
        prompt = self._host_container.preferred_height(columns, rows).preferred
        # A toolbar and the draft's long rows fold too, if the terminal is narrowed.
        folding = min(prompt, 1 + 2 * len(self._app.current_buffer.text) // max(1, columns))
        return max(min(4, rows - prompt), rows - prompt - folding, 1)

    def show(self, update: Update, destination: Destination) -> None:
        """Prints the final rows and takes the live ones. Call it just before a frame."""
        theme, metrics = destination.theme or Theme(), destination.capabilities.metrics
        self._spans = rows = [trimmed(row, theme).spans for row in update.live]
        widths = [width_of(row, metrics) for row in rows]
        # tmux folds a row by the longest that it has been, unless it was erased whole.
        has_shrunk = any(map(int.__lt__, [*widths, *[0] * len(self._widths)], self._widths))
        self._rows, self._widths = [fragments_of(row, theme, metrics) for row in rows], widths
        self.has_long_rows = max(widths, default=0) > destination.columns // 2
        has_moved, self.is_stale = self.is_stale or bool(update.messages), False
        if update.printed or has_moved or has_shrunk or self._app.is_done:
            self._app.output.write_raw(BEGIN_UPDATE)
            self._is_updating = True
            text = update.messages + "".join(f"{row}\r\n" for row in update.printed)
            erase_and_print(self._app, text, None if has_moved else update.height)

    def erase(self, *, counts_folds: bool) -> None:
        """Prepares for the renderer's erase, which forgets that a narrowed terminal folds rows."""
        last, self._last, self._height = self._last, None, 0
        if last is None or self._app.renderer.last_rendered_screen is None:
            return
        screen, cursor, drawn_columns = last
        output = self._app.output
        if counts_folds and output.get_size().columns < drawn_columns:
            output.cursor_up(rows_added_above(self._app, screen, cursor))
        erase_from(output, cursor.y)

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

    def _empty_unused_rows(self, cells: Screen, cursor: Point) -> None:
        """prompt_toolkit puts a space in each. Folded rows would then scroll, not take them."""
        end = cells.height
        while end > cursor.y + 1 and not used_width(self._app, cells, end - 1):
            end -= 1
        if end < cells.height:
            self._app.output.write_raw(f"\x1b7\r\x1b[{end - cursor.y}B\x1b[J\x1b8")

    def _field_height(self) -> Dimension:
        """The input keeps a row, however many we have."""
        height = to_dimension(self._host_height)
        share = self._share or height.max
        # A short draft's window still fills the screen, which holds a toolbar at the bottom.
        most = min(share, height.max) if self._fills_share else height.max
        preferred = min(share, height.preferred) if height.preferred_specified else None
        return Dimension(min(share, most, height.min or 1), most, height.weight, preferred)
