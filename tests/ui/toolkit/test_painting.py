"""Checks toolkit/cells.py and toolkit/row_painter.py against what a stock window paints."""

import pytest
from prompt_toolkit.application import DummyApplication
from prompt_toolkit.application.current import set_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.formatted_text import ANSI, to_formatted_text
from prompt_toolkit.layout import UIContent, UIControl, Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.utils import get_cwidth

from richinput.text.metrics import Metrics
from richinput.ui.toolkit.painting import (
    RowPainter,
    column_at_index,
    in_whole_clusters,
    index_at_column,
    is_escape,
)

FAMILY = "👨‍👩‍👧"
ROW = [("bold", in_whole_clusters(f"a{FAMILY}名b", Metrics("clusters")))]


class Row(UIControl):
    def __init__(self, get_row, cursor=None):
        self.get_row, self.cursor = get_row, cursor

    def create_content(self, width, height):
        content = UIContent(lambda _: self.get_row(), 1, self.cursor)
        content.get_height_for_line = lambda *arguments, **keywords: 1
        return content


def painted(window, mouse=False):
    """The characters and styles of a window's one row at column 3 of row 2, and its screen."""
    screen, app = Screen(), DummyApplication()
    app.mouse_support = lambda: mouse
    with set_app(app):
        window.write_to_screen(screen, MouseHandlers(), WritePosition(3, 2, 9, 1), "", False, None)
    cells = [screen.data_buffer[2][column] for column in range(3, 9)]
    return [(cell.char, "bold" in cell.style) for cell in cells], screen


def test_a_window_paints_a_cluster_in_one_cell_and_puts_the_cursor_after_it():
    window = Window(Row(lambda: ROW, Point(index_at_column(ROW, 3), 0)))
    cells, screen = painted(window)
    assert [len(text) for text, _ in cells] == [1, len(FAMILY), 0, 1, 0, 1]
    assert screen.data_buffer[2][4].width == 2
    assert window.render_info._rowcol_to_yx[0, index_at_column(ROW, 3)] == (2, 6)
    assert column_at_index(ROW, 2) == 3


def test_plain_text_is_still_measured_as_before():
    painted(Window(Row(lambda: ROW)))
    assert get_cwidth(FAMILY) == 6


def test_a_stock_escape_is_recognised():
    fragments = to_formatted_text(ANSI("\001\x1b]0;\002a"))
    assert [text for style, text in fragments if not is_escape(style)] == ["a"]


@pytest.mark.parametrize("mouse", [False, True])
def test_a_copied_row_is_what_the_window_would_paint(mouse):
    copied = []

    def get_row():
        copied.append(painter.paint(0, ROW, 9))
        return [] if copied[-1] else ROW

    window = Window(Row(get_row))
    painter = RowPainter(window)
    assert painted(window, mouse)[0] == painted(Window(Row(lambda: ROW)))[0]
    assert set(copied) == {not mouse}
    painter.remove()
    painted(window)
    assert not copied[-1]
