"""What a field leaves on the terminal, when it ends and when the window is narrowed.

prompt_toolkit draws one screenful at most, so the rest of a submitted draft is printed after it.
"""

from __future__ import annotations

import asyncio
from itertools import islice
from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout.screen import Screen
from prompt_toolkit.output import Output

from richinput.editor.frames import Frame
from richinput.editor.projection import Projection, RowPlace
from richinput.terminal.ansi import ERASE_FROM_THIS_ROW
from richinput.text.controls import visible
from richinput.ui.control.frames import FrameInputs
from richinput.ui.toolkit.output import used_width
from richinput.ui.tty.link import TerminalLink

# Past this many characters the draft is printed as it is, which takes no time.
MAX_RENDERED = 128 * 1024


def _rendered_end(projection: Projection) -> int:
    """What is folded costs nothing to show, so it does not count."""
    end = MAX_RENDERED
    for mark in projection.marks:
        if mark.kind == "fold" and mark.start < end:
            end += mark.end - mark.start
    return end


def first_rows(projection: Projection, height: int) -> Frame:
    projection.draft.parse_through(_rendered_end(projection))
    first = RowPlace(projection.piece_at(0), 0)
    return Frame.of_rows(projection, [first, *islice(projection.rows_after(first), height - 1)])


def erase_live_frame(app: Application[Any]) -> None:
    """Erases the field in tmux, which would keep it in scrollback after the stock erase."""
    screen = app.renderer.last_rendered_screen
    if screen and TerminalLink.of(app).capabilities.multiplexer == "tmux":
        erase_from(app.output, screen.get_cursor_position(app.layout.current_window).y)


def erase_from(output: Output, rows_up: int) -> None:
    """Erases the screen from `rows_up` rows above the cursor, without moving the cursor."""
    output.write_raw("\x1b7\r")
    output.cursor_up(rows_up)
    output.write_raw(f"{ERASE_FROM_THIS_ROW}\x1b8")


def print_rest_after(app: Application[Any], inputs: FrameInputs, frame: Frame) -> None:
    """Once `frame` is drawn, prints the rows that it had no room for."""
    projection = frame.projection
    rows = frame.view.rows[-1:]
    rest, limit = "", _rendered_end(projection)
    for place in projection.rows_after(rows[0]):
        if place.piece.start >= limit:
            rest = projection.draft.text[place.piece.start :] + "\n"
            break
        rows.append(place)
    if len(rows) == 1 and not rest:
        return
    unseen = Frame.of_rows(projection, rows)
    this_frame = app.render_counter

    def print_rest(app: Application[Any]) -> None:
        # Not at once: the event is going through its handlers.
        asyncio.get_running_loop().call_soon(app.after_render.remove_handler, print_rest)
        # A repaint that was already due can come between the accepting key and the last frame.
        if app.render_counter != this_frame or app.renderer.last_rendered_screen:
            return
        lines = (inputs.fragments(unseen, row)[:-1] for row in range(1, len(rows)))
        app.print_text([part for line in lines for part in (*line, ("", "\n"))])
        app.output.write("\r\n".join(map(visible, rest.split("\n"))))
        app.output.flush()

    app.after_render += print_rest


def rows_added_above(app: Application[Any], screen: Screen, cursor: Point) -> int:
    """Says how much further above its cursor a drawn screen starts, at the terminal's new width."""
    widths = [used_width(app, screen, y) for y in range(cursor.y)]
    widths.append(min(cursor.x + 1, used_width(app, screen, cursor.y) + 1))
    columns = app.output.get_size().columns
    return TerminalLink.of(app).capabilities.folded_height(widths, columns) - cursor.y - 1
