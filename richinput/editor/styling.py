"""How the program around a field styles its text."""

from __future__ import annotations

from collections.abc import Sequence

from richinput.lines.model import Line, Row
from richinput.text.ranges import Range


class Styling:
    """Adds no text and no style. A subclass adds those of a real host."""

    def decorate(self, start: int, line: Line) -> Line:
        """The source line at `start`, with the host's styles and any text that it adds."""
        return line

    def restyle(self, start: int, end: int, rows: Sequence[Row]) -> Sequence[Row]:
        """The rendered rows of text[start:end], with the styles that the host gives that source."""
        return rows

    def search_matches(self, start: int, end: int) -> list[Range]:
        """What the host highlights as found in text[start:end], counted from `start`."""
        return []
