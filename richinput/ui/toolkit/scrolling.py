"""Relies on how the renderer keeps its place on the screen, to print above a running prompt."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.layout.screen import Screen


def erase_and_print(app: Application[Any], text: str, height: int | None) -> None:
    """Erases the prompt and writes `text` in its place, so that the next frame is drawn below.

    `height` is the number of rows in `text`, or None if the terminal has to be asked.
    """
    renderer = app.renderer
    top = renderer.rows_above_layout if renderer.height_is_known else None
    renderer.erase()
    app.output.write_raw(text)
    if app.is_done:
        return
    if top is None or height is None or renderer.waiting_for_cpr:
        renderer.request_absolute_cursor_position()
    else:  # Asking would hide a bottom toolbar until the answer came.
        renderer.report_absolute_cursor_row(min(app.output.get_size().rows, top + height + 1))


def used_width(app: Application[Any], screen: Screen, y: int) -> int:
    """Measures row `y` of a drawn screen, up to its last character or coloured blank."""
    row = screen.data_buffer[y]
    spaces = {cell.style for cell in row.values() if cell.char == " "}
    looks = {style: app.renderer.style.get_attrs_for_style_str(style) for style in spaces}
    seen = {style for style, look in looks.items() if look.bgcolor or look.reverse}
    used = (x + cell.width for x, cell in row.items() if cell.char != " " or cell.style in seen)
    return max(used, default=0)
