"""The values that travel to the worker and back."""

from __future__ import annotations

from typing import Literal, NamedTuple

from richinput.lines.model import Spans
from richinput.lines.theme import Background


class PictureError(Exception):
    """Why there is no picture, in one line for the user."""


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
    """The most room that a picture may take, and how it is wanted.

    The forms are one PNG, a PNG for each row, and text cells.
    """

    columns: int
    rows: int
    cell_width: int = 10
    cell_height: int = 20
    form: Literal["png", "strips", "text"] = "png"
    ink: str = "#808080"
    background: Background | None = None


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
    """`pngs` or `cells`, by the target's form.

    `size` is the original's, in pixels, and `scale` how much of its natural size it was drawn at.
    """

    columns: int
    rows: int
    pngs: tuple[bytes, ...] = ()
    cells: tuple[Spans, ...] = ()
    size: tuple[float, float] = (0, 0)
    scale: float = 1.0

    @property
    def weight(self) -> int:
        """Roughly the bytes that it holds."""
        return sum(map(len, self.pngs)) + 200 * sum(map(len, self.cells))
