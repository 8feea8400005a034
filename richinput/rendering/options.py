"""What the renderer is told."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import NamedTuple

from richinput.config.options import Config
from richinput.rendering.pictures import Picture, PictureKind, PictureLookup, PictureRequest
from richinput.syntax.model import Reference
from richinput.text.ranges import Range

# Reveals a whole chunk, which then shows as its own lines, lightly styled.
EVERYTHING = (Range(-sys.maxsize, sys.maxsize),)


class Options(NamedTuple):
    config: Config = Config()
    references: Mapping[str, Reference] = {}
    pictures: PictureLookup | None = None
    # The widest that a picture inside a line of text may be.
    columns: int = 80
    # Markup that these ranges of the chunk reach shows as source. Each includes the character
    # at its end, so a caret is an empty range.
    revealed: tuple[Range, ...] = ()
    # Add no row and remove none, where that is possible.
    line_for_line: bool = False

    def reveals(self, start: int, end: int) -> bool:
        """Whether any of the characters from `start` up to `end` is revealed."""
        return any(first < end and start <= last for first, last in self.revealed)

    def picture(self, kind: PictureKind, source: str, columns: int) -> Picture | None:
        return self.pictures(PictureRequest(kind, source, columns)) if self.pictures else None
