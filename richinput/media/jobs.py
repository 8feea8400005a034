"""The values that travel to the worker and back."""

from __future__ import annotations

from typing import Literal, NamedTuple

from richinput.lines.model import Spans
from richinput.lines.theme import Background


class PictureError(Exception):
    """Why there is no picture, in one line for the user."""


class NotFound(PictureError):
    """The reference names no file."""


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
