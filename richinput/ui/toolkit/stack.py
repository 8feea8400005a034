"""A column of containers that is cheap to lay out. An `HSplit` deals out its rows one by one."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Dimension, HSplit
from prompt_toolkit.layout.dimension import sum_layout_dimensions
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition


class Stack(HSplit):
    """Shares rows evenly among its children, as an `HSplit` with no other argument does.

    A child that wants any rows gets one. If even the least heights do not fit, it shares what
    there is, and shows no message.
    """

    def preferred_height(self, width: int, max_available_height: int) -> Dimension:
        return sum_layout_dimensions(self._dimensions(width, max_available_height))

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        top, width, room = write_position.ypos, write_position.width, write_position.height
        wishes = self._dimensions(width, room)
        heights = [0] * len(wishes)
        _grow(heights, [wish.min or min(1, wish.preferred) for wish in wishes], room)
        _grow(heights, [wish.preferred for wish in wishes], room)
        if not get_app().is_done:
            _grow(heights, [wish.max for wish in wishes], room)
        for child, height in zip(self.children, heights, strict=True):
            place = WritePosition(write_position.xpos, top, width, height)
            child.write_to_screen(screen, mouse_handlers, place, parent_style, erase_bg, z_index)
            top += height

    def _dimensions(self, width: int, room: int) -> list[Dimension]:
        return [child.preferred_height(width, room) for child in self.children]


def _grow(heights: list[int], limits: Sequence[int], room: int) -> None:
    """Adds as many rows to each of `heights`, up to its limit, until together they fill `room`."""
    wanting = [(limit - heights[n], n) for n, limit in enumerate(limits) if limit > heights[n]]
    for served, (wanted, number) in enumerate(sorted(wanting)):
        heights[number] += min(wanted, (room - sum(heights)) // (len(wanting) - served))
