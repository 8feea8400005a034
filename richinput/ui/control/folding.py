"""Counts the rows that a terminal adds when it is narrowed, by folding those that are too long."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout.screen import Screen

from richinput.ui.toolkit.scrolling import used_width
from richinput.ui.tty.link import TerminalLink


def rows_added_above(app: Application[Any], screen: Screen, cursor: Point) -> int:
    """Says how much further above its cursor a drawn screen starts, at the terminal's new width."""
    widths = [used_width(app, screen, y) for y in range(cursor.y)]
    widths.append(min(cursor.x + 1, used_width(app, screen, cursor.y) + 1))
    columns = app.output.get_size().columns
    return TerminalLink.of(app).capabilities.folded_height(widths, columns) - cursor.y - 1
