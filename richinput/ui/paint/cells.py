"""Copies rows to the screen whole. A window paints them a character at a time, every frame."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from prompt_toolkit.formatted_text import OneStyleAndTextTuple, StyleAndTextTuples
from prompt_toolkit.layout.screen import Char, Screen

_char = lru_cache(maxsize=4096)(Char)


class Canvas(NamedTuple):
    """Where a window's content is about to go."""

    screen: Screen
    left: int
    top: int

    def paint(self, row: int, fragments: StyleAndTextTuples, width: int) -> bool:
        """False if the row is one to leave to the window."""
        cells = _cells(tuple(fragments), self.left, width)
        if cells is not None:
            self.screen.data_buffer[self.top + row].update(cells)
        return cells is not None


@lru_cache(maxsize=512)
def _cells(
    fragments: tuple[OneStyleAndTextTuple, ...], left: int, width: int
) -> dict[int, Char] | None:
    cells: dict[int, Char] = {}
    for style, text, *_ in fragments:
        for cluster in text:
            char = _char(cluster, style)
            if not char.width or "[ZeroWidthEscape]" in style:
                return None
            cells[left + len(cells)] = char
            for _ in range(1, char.width):
                cells[left + len(cells)] = _char("", "")
    return cells if len(cells) <= width else None
