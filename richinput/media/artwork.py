"""What formulas, diagrams and images have in common, and how one is fitted to cells."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple, Protocol

from richinput.media.jobs import Target, View

if TYPE_CHECKING:
    from PIL.Image import Image


class Fit(NamedTuple):
    """How an artwork lies in a block of cells.

    It is drawn at `scale` times its own size, with its corner at (`left`, `top`) in screen pixels.
    """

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


def fit(size: tuple[float, float], scale: float, target: Target, margin: float = 0) -> Fit:
    """The fewest whole cells that hold an artwork at `scale`, or at what the target allows.

    It starts at the left edge, and is centred between top and bottom with `margin` pixels spare.
    """
    width, height = size
    scale = min(
        scale,
        target.columns * target.cell_width / width,
        (target.rows * target.cell_height - margin) / height,
    )
    rows = _cells(height * scale + margin, target.cell_height)
    top = (rows * target.cell_height - height * scale) / 2
    return Fit(_cells(width * scale, target.cell_width), rows, scale, 0, top)


def fit_view(size: tuple[float, float], view: View, target: Target) -> Fit:
    """The whole target, showing `view`."""
    width, height = target.columns * target.cell_width, target.rows * target.cell_height
    scale = view.zoom * min(width / size[0], height / size[1])
    left, top = width / 2 - view.x * size[0] * scale, height / 2 - view.y * size[1] * scale
    return Fit(target.columns, target.rows, scale, left, top)


def _cells(pixels: float, cell: int) -> int:
    return max(1, math.ceil(pixels / cell - 1e-6))
