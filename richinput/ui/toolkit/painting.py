"""Has a window paint each grapheme cluster as one cell, and paints whole rows in its place.

A window paints a fragment by iterating over it, and measures a cell by summing over its code
points. The two `str` subclasses here make both come out right for clusters. It would also paint
each character in every frame, so rows are copied into `Screen.data_buffer`.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Any

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import OneStyleAndTextTuple, StyleAndTextTuples
from prompt_toolkit.layout import Window, WindowAlign
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.utils import get_cwidth

from richinput.text.metrics import Metrics, cluster_width, clusters, is_narrow


class _Sized(str):
    """A cluster that measures `width`. It equals no plain string, so it spoils no shared cache."""

    width: int

    def __iter__(self) -> Iterator[str]:
        return iter(" " * self.width)

    def __len__(self) -> int:
        return max(2, super().__len__())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sized) and self.width == other.width and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__() ^ (self.width + 1)


class _Clusters(str):
    cells: list[str]

    def __iter__(self) -> Iterator[str]:
        return iter(self.cells)


def in_whole_clusters(text: str, metrics: Metrics) -> str:
    """Text for a fragment, which a window paints a cluster at a time, at the terminal's widths."""
    if is_narrow(text):
        return text
    painted = _Clusters(text)
    painted.cells = []
    for width, run in groupby(clusters(text), lambda each: cluster_width(each, metrics.width_rule)):
        # One by one, what has no width would be joined to the cell before in quadratic time.
        painted.cells += [_cell(each, width) for each in (run if width else ["".join(run)])]
    return painted


def _cell(cluster: str, width: int) -> str:
    if get_cwidth(cluster) == width:
        return cluster
    cell = _Sized(cluster)
    cell.width = width
    return cell


def is_escape(style: str) -> bool:
    """Whether a fragment of this style is an escape sequence, which is written out as it is."""
    return "[ZeroWidthEscape]" in style


def index_at_column(fragments: StyleAndTextTuples, column: int) -> int:
    """Turns a screen column into the `x` of a cursor or mouse event, which counts clusters."""
    index = 0
    for width in _widths(fragments):
        if column <= 0 and width:
            break
        column -= width
        index += 1
    return index


def column_at_index(fragments: StyleAndTextTuples, index: int) -> int:
    return sum(width for width, _ in zip(_widths(fragments), range(index), strict=False))


def _widths(fragments: StyleAndTextTuples) -> Iterator[int]:
    for style, text, *_ in fragments:
        if not is_escape(style):
            yield from map(get_cwidth, text)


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
