"""The values that travel to the worker and back, and how an original is fitted to cells."""

from __future__ import annotations

import math
from importlib import import_module
from types import ModuleType
from typing import Literal, NamedTuple

from richinput.lines.model import Spans
from richinput.lines.theme import Background


class PictureError(Exception):
    """Why there is no picture, in one line for the user."""


class NotFound(PictureError):
    """The reference names no file."""


class MissingExtra(PictureError):
    """A library that draws this kind of picture is not installed."""


def optional_library(name: str, extra: str) -> ModuleType:
    try:
        return import_module(name)
    except (ImportError, OSError):
        raise MissingExtra(f"needs the {extra} extra") from None


class Identity(NamedTuple):
    """One version of one file."""

    device: int
    inode: int
    size: int
    modified_ns: int
    changed_ns: int


class File(NamedTuple):
    """A regular file at its real `path`. `root` is the working directory, if that holds it."""

    path: str
    identity: Identity
    root: str | None


class Target(NamedTuple):
    """The most room that a picture may take, in cells, and the form in which it is wanted."""

    columns: int
    rows: int
    cell_width: int = 10
    cell_height: int = 20
    form: Literal["png", "sixel", "text"] = "png"
    ink: str = "#808080"
    background: Background | None = None
    # For sixel: the terminal's background colour if it is known, and the size of the palette.
    ground: str | None = None
    colors: int = 16


class View(NamedTuple):
    """A part of a picture: its centre, from 0 to 1 each way, and a zoom at which 1 shows all."""

    zoom: float = 1.0
    x: float = 0.5
    y: float = 0.5


class Job(NamedTuple):
    """With a `view` the drawing fills the target; without, it takes its natural size."""

    kind: Literal["math", "inline-math", "mermaid", "image"]
    source: str | File
    target: Target
    view: View | None = None


class Drawing(NamedTuple):
    """A picture as text `cells`, or as a `png`, and then also as `sixel` if that was wanted.

    `size` is the original's, in pixels, and `scale` how much of its natural size it was drawn at.
    """

    columns: int
    rows: int
    png: bytes = b""
    sixel: str = ""
    cells: tuple[Spans, ...] = ()
    size: tuple[float, float] = (0, 0)
    scale: float = 1.0

    @property
    def weight(self) -> int:
        """Roughly the bytes that it holds."""
        return len(self.png) + len(self.sixel) + 200 * sum(map(len, self.cells))


class Rectangle(NamedTuple):
    left: int
    top: int
    columns: int
    rows: int


class Crop(NamedTuple):
    """Asks for some cells of a drawing. `source` is its job's, so that both end together."""

    source: str | File
    whole: Drawing
    part: Rectangle


class Fit(NamedTuple):
    """How an artwork lies in a block of cells.

    It is drawn at `scale` times its own size, with its corner at (`left`, `top`) in screen pixels.
    """

    columns: int
    rows: int
    scale: float
    left: float
    top: float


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
