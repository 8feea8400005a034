"""What the renderer is told."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from richinput.config.options import DEFAULTS, Config, is_accessible
from richinput.rendering.pictures import Picture, PictureKind, PictureLookup, PictureRequest
from richinput.syntax.chunk import Reference
from richinput.text.ranges import Range

if TYPE_CHECKING:
    from richinput.syntax.leaf import Leaf

# Whether the caret opens its whole block to source, or only the span that it touches.
Reveal = Literal["block", "span"]
# Where the rows go. A field is compact, so that it holds still as it is typed in. A page is a
# document on a screen of its own. Print has hyperlinks, and code with nothing beside it. Speech is
# for a screen reader, and draws no box.
Medium = Literal["field", "page", "print", "speech"]
# Reveals a whole chunk, which then shows as its own lines, lightly styled.
EVERYTHING = (Range(-sys.maxsize, sys.maxsize),)


class Options(NamedTuple):
    config: Config = DEFAULTS
    references: Mapping[str, Reference] = {}
    pictures: PictureLookup | None = None
    # The widest that a picture inside a line of text may be.
    columns: int = 80
    # How the text is being edited, if it is. Only then are faulty formulas marked.
    editing: Reveal | None = None
    # Markup that these ranges of the chunk reach shows as source. Each includes the character
    # at its end, so a caret is an empty range.
    revealed: tuple[Range, ...] = ()
    # The column widths of the table being edited.
    table_widths: tuple[int, ...] = ()
    # Add no row and remove none, where that is possible.
    line_for_line: bool = False
    medium: Medium = "field"
    # Whether more of the chunk's last line may yet come.
    is_arriving: bool = False
    # It is drawn as for editing, but no caret comes, as in the pager.
    is_only_read: bool = False

    @property
    def keeps_lines(self) -> bool:
        """Whether a line that shows nothing still needs a row, as for the caret to reach it."""
        return self.line_for_line or (self.editing is not None and not self.is_only_read)

    @property
    def by_span(self) -> bool:
        return self.editing == "span"

    def touches(self, start: int, end: int) -> bool:
        """Whether a construct opens. By span, a caret just after it opens it too."""
        return self.reveals(start, end + self.by_span)

    def reveals_line(self, leaf: Leaf, number: int) -> bool:
        """Whether any of one line of a revealed leaf is revealed, its containers' marks too."""
        number %= len(leaf.lines)
        return self.reveals(
            leaf.lines[number - 1].end + 1 if number else 0, leaf.lines[number].end + 1
        )

    def reveals(self, start: int, end: int) -> bool:
        """Whether any of the characters from `start` up to `end` is revealed."""
        revealed = self.revealed
        return bool(revealed) and any(first < end and start <= last for first, last in revealed)

    def picture(self, kind: PictureKind, source: str, columns: int) -> Picture | None:
        return self.pictures(PictureRequest(kind, source, columns)) if self.pictures else None


def printed_medium(config: Config) -> Medium:
    """The medium of `render`, `stream` and a transcript."""
    return "speech" if is_accessible(config) else "print"
