"""What every way of showing pictures has in common."""

from __future__ import annotations

from collections.abc import Callable

from richinput.lines.model import Spans
from richinput.media.jobs import Drawing, Job


class Backend:
    """Turns drawings into cells that can be laid out as text, and those into escape sequences.

    This base class serves terminals without pixels, whose drawings are text already.
    """

    def begin(self) -> None:
        """Starts a pass. The pictures of the last one no longer count as shown."""

    def can_show(self, job: Job) -> bool:
        """Says whether the terminal would show this picture in this pass, and not leave a hole."""
        return True

    def cells(self, job: Job, drawing: Drawing) -> tuple[Spans, ...]:
        """Returns the rows that stand for `drawing`, which now counts as shown."""
        return drawing.cells

    def escapes(self) -> str:
        """Returns what the terminal must be sent before this pass's rows."""
        return ""

    def printable(self, text: str) -> str:
        """Adds its pictures to `text`, which is encoded rows on their way to scrollback."""
        return text

    def release_shown(self) -> None:
        """Leaves this pass's pictures to the scrollback, so that they are never removed."""

    def remove(self, matches: Callable[[Job], bool] = lambda job: True) -> None:
        """Forgets the matching pictures, and has the terminal do so too."""

    def remove_hidden(self) -> None:
        """Removes the pictures that this pass has not shown."""

    def resend(self) -> None:
        """Notes that the terminal may have lost what it was sent."""
