"""What the renderer is told."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from richinput.config.options import Config
from richinput.rendering.pictures import Picture, PictureKind, PictureLookup, PictureRequest
from richinput.syntax.model import Reference


class Options(NamedTuple):
    config: Config = Config()
    references: Mapping[str, Reference] = {}
    pictures: PictureLookup | None = None
    # The widest that a picture inside a line of text may be.
    columns: int = 80
    # If someone is typing at the chunk's end: from where on it is unfinished, and stays source.
    typing_at: int | None = None
    # Add no row and remove none, where that is possible.
    line_for_line: bool = False

    def picture(self, kind: PictureKind, source: str, columns: int) -> Picture | None:
        return self.pictures(PictureRequest(kind, source, columns)) if self.pictures else None
