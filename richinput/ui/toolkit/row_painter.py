"""Copies whole rows into `Screen.data_buffer`. A window would paint each character, every frame."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import OneStyleAndTextTuple, StyleAndTextTuples
from prompt_toolkit.layout import Window, WindowAlign
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from richinput.ui.toolkit.cells import is_escape

_char = lru_cache(maxsize=4096)(Char)


class RowPainter:
    """Paints rows for a window's control. It wraps `write_to_screen` to learn where they go."""

    def __init__(self, window: Window) -> None:
        self._window, self._stock_write = window, window.write_to_screen
        self._target: tuple[Screen, WritePosition] | None = None
        vars(window).setdefault("write_to_screen", self._write)

    def remove(self) -> None:
        if self._window.write_to_screen == self._write:
            del vars(self._window)["write_to_screen"]

    def paint(self, row: int, fragments: StyleAndTextTuples, width: int) -> bool:
        """Paints one row of the window. Returns False if the window has to paint it instead."""
        if self._target is None:
            return False
        screen, position = self._target
        cells = _cells(tuple(fragments), position.xpos, width)
        if cells is not None:
            screen.data_buffer[position.ypos + row].update(cells)
        return cells is not None

    def _write(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        *rest: Any,
        **named: Any,
    ) -> None:
        """Only the mouse, a left margin or alignment need the window to place each character."""
        window = self._window
        if window.align == WindowAlign.LEFT and not (
            get_app().mouse_support() or window.left_margins
        ):
            self._target, mouse_handlers = (screen, write_position), _NoMouse()
        try:
            self._stock_write(screen, mouse_handlers, write_position, *rest, **named)
        finally:
            self._target = None


class _NoMouse(MouseHandlers):
    def set_mouse_handler_for_range(self, *arguments: Any, **keywords: Any) -> None:
        """Does nothing. The stock method fills a table, cell by cell, that nothing would read."""


@lru_cache(maxsize=512)
def _cells(
    fragments: tuple[OneStyleAndTextTuple, ...], left: int, width: int
) -> dict[int, Char] | None:
    cells: dict[int, Char] = {}
    for style, text, *_ in fragments:
        for cluster in text:
            char = _char(cluster, style)
            if not char.width or is_escape(style):
                return None
            cells[left + len(cells)] = char
            for _ in range(1, char.width):
                cells[left + len(cells)] = _char("", "")
    return cells if len(cells) <= width else None
