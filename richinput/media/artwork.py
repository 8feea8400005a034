"""What formulas, diagrams and images have in common, and how one is fitted to cells."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple, Protocol

from richinput.media.jobs import Canvas, View

if TYPE_CHECKING:
    from PIL.Image import Image


class Frame(NamedTuple):
    """`columns` by `rows` cells, in which the artwork's (x, y) is `scale` times that from
    (`left`, `top`), in screen pixels."""

    columns: int
    rows: int
    scale: float
    left: float
    top: float


class Artwork(Protocol):
    """An original, which can be painted at any size."""

    @property
    def size(self) -> tuple[float, float]: ...

    def paint(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Image:
        """The part within `box`, which may reach outside it, as an RGBA image of `size`."""


def fit(size: tuple[float, float], scale: float, canvas: Canvas, margin: float = 0) -> Frame:
    """The fewest whole cells that hold an artwork at `scale`, or at what the canvas allows.

    It starts at the left edge, and is centred between top and bottom with `margin` pixels spare.
    """
    width, height = size
    scale = min(
        scale,
        canvas.columns * canvas.cell_width / width,
        (canvas.rows * canvas.cell_height - margin) / height,
    )
    rows = _cells(height * scale + margin, canvas.cell_height)
    top = (rows * canvas.cell_height - height * scale) / 2
    return Frame(_cells(width * scale, canvas.cell_width), rows, scale, 0, top)


def frame_view(size: tuple[float, float], view: View, canvas: Canvas) -> Frame:
    """The whole canvas, showing `view`."""
    width, height = canvas.columns * canvas.cell_width, canvas.rows * canvas.cell_height
    scale = view.zoom * min(width / size[0], height / size[1])
    left, top = width / 2 - view.x * size[0] * scale, height / 2 - view.y * size[1] * scale
    return Frame(canvas.columns, canvas.rows, scale, left, top)


def _cells(pixels: float, cell: int) -> int:
    return max(1, math.ceil(pixels / cell - 1e-6))
