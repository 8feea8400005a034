"""A column of containers that is cheap to lay out. An `HSplit` deals out its rows one by one."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.layout import Container, Dimension
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition


class Stack(Container):
    """Those `above` and `below` get the rows that they prefer, and `main` makes do with the rest.

    With nothing below it, `main` is given all the rest, without being measured again.
    """

    def __init__(self, above: Container, main: Container, below: Container | None = None) -> None:
        self._above, self._main, self._below = above, main, below

    def get_children(self) -> list[Container]:
        return [self._above, self._main, *filter(None, [self._below])]

    def reset(self) -> None:
        for child in self.get_children():
            child.reset()

    def preferred_width(self, max_available_width: int) -> Dimension:
        return self._main.preferred_width(max_available_width)

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        heights = [_height(child, width, max_available_height) for child in self.get_children()]
        return Dimension(preferred=sum(heights))

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        top, width = write_position.ypos, write_position.width
        heights = self._heights(width, write_position.height)
        for child, height in zip(self.get_children(), heights, strict=True):
            place = WritePosition(write_position.xpos, top, width, height)
            child.write_to_screen(screen, mouse_handlers, place, parent_style, erase_bg, z_index)
            top += height

    def _heights(self, width: int, room: int) -> Sequence[int]:
        spare = max(0, room - 1)  # However small the screen is, `main` has a row.
        if self._below is None:
            above = min(spare, _height(self._above, width, room))
            return above, room - above
        below = min(spare, _height(self._below, width, room))
        above = min(spare - below, _height(self._above, width, room))
        rest = room - above - below
        return above, min(rest, _height(self._main, width, rest)), below


def _height(container: Container, width: int, room: int) -> int:
    return container.preferred_height(width, room).preferred
