"""A column of containers that is cheap to lay out. An `HSplit` deals out its rows one by one."""

from __future__ import annotations

from collections.abc import Sequence

from prompt_toolkit.application import get_app
from prompt_toolkit.layout import Dimension, HSplit
from prompt_toolkit.layout.dimension import sum_layout_dimensions
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Screen, WritePosition
from prompt_toolkit.utils import to_str


class Stack(HSplit):
    """Shares rows by its children's dimensions, as an `HSplit` does, with no padding or alignment.

    If even their least heights do not fit, it shares what there is, and shows no message.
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
        heights, weights = [0] * len(wishes), [wish.weight for wish in wishes]
        _grow(heights, [wish.min for wish in wishes], [1] * len(wishes), room)
        _grow(heights, [wish.preferred for wish in wishes], weights, room)
        if not get_app().is_done:
            _grow(heights, [wish.max for wish in wishes], weights, room)
        style = f"{parent_style} {to_str(self.style)}"
        for child, height in zip(self.children, heights, strict=True):
            place = WritePosition(write_position.xpos, top, width, height)
            child.write_to_screen(screen, mouse_handlers, place, style, erase_bg, z_index)
            top += height

    def _dimensions(self, width: int, room: int) -> list[Dimension]:
        return [child.preferred_height(width, room) for child in self.children]


def _grow(heights: list[int], limits: Sequence[int], weights: Sequence[int], room: int) -> None:
    """Adds rows to `heights` by their `weights`, up to their `limits`, until they fill `room`."""
    while spare := room - sum(heights):
        wanting = [n for n, limit in enumerate(limits) if heights[n] < limit and weights[n]]
        if not wanting:
            return
        total = sum(weights[n] for n in wanting)
        shares = [spare * weights[n] // total for n in wanting]
        if not any(shares):  # The last few rows go singly, to the heaviest first.
            wanting, shares = sorted(wanting, key=lambda n: -weights[n]), [1] * len(wanting)
        for n, share in zip(wanting, shares, strict=True):
            heights[n] += min(share, limits[n] - heights[n], room - sum(heights))
