"""Rectangles of text with a baseline, and the ways to join them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple


class Box(NamedTuple):
    """Every row is `width` cells wide.

    A box is `tall` if brackets around it should grow. Raised scripts alone do not make it so.
    """

    rows: tuple[str, ...]
    width: int
    baseline: int = 0
    tall: bool = False

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def depth(self) -> int:
        """The number of rows below the baseline."""
        return len(self.rows) - self.baseline - 1


@lru_cache(maxsize=256)
def blank(width: int, height: int = 1) -> Box:
    return Box((" " * width,) * height, width)


def drawn(rows: Sequence[str], baseline: int = 0) -> Box:
    """Makes a box of rows of equal length, whose characters are each one cell wide."""
    return Box(tuple(rows), len(rows[0]), baseline, len(rows) > 1)


def beside(boxes: Sequence[Box], gaps: Sequence[int] = ()) -> Box:
    """Joins boxes from left to right on one baseline, each after its gap."""
    if len(boxes) == 1 and not any(gaps):
        return boxes[0]
    above = below = width = 0
    tall = False
    for rows, _, baseline, is_tall in boxes:
        if baseline > above:
            above = baseline
        if len(rows) - baseline > below + 1:
            below = len(rows) - baseline - 1
        tall = tall or is_tall
    # Each row is padded only when something more is put on it.
    lines, ends = [""] * (above + below + 1), [0] * (above + below + 1)
    for (rows, box_width, baseline, _), gap in zip(boxes, gaps or repeat(0), strict=False):
        start = width + gap
        width = start + box_width
        number = above - baseline
        for row in rows:
            lines[number] += " " * (start - ends[number]) + row
            ends[number] = width
            number += 1
    filled = [line + " " * (width - end) for line, end in zip(lines, ends, strict=True)]
    return Box(tuple(filled), width, above, tall)


def padded(box: Box, width: int, align: str = "c", lean: int = 0) -> Box:
    """Widens the box. An odd spare cell goes to its right, or with `lean` 1 to its left."""
    spare = width - box.width
    if spare <= 0:
        return box
    left = 0 if align == "l" else spare if align == "r" else (spare + lean) // 2
    rows = tuple([" " * left + row + " " * (spare - left) for row in box.rows])
    return Box(rows, width, box.baseline, box.tall)


def stacked(boxes: Sequence[Box], main: int, align: str = "c") -> Box:
    """Joins boxes from top to bottom, on the baseline of box number `main`."""
    width = max([box.width for box in boxes])
    rows = tuple([row for box in boxes for row in padded(box, width, align).rows])
    baseline = sum([box.height for box in boxes[:main]]) + boxes[main].baseline
    return Box(rows, width, baseline, len(rows) > 1)
