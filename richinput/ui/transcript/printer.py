"""Writes frames straight to a terminal, where no prompt is running."""

from __future__ import annotations

from collections.abc import Iterable

from richinput.lines.spans import width_of
from richinput.terminal.ansi import ERASE_FROM_THIS_ROW
from richinput.terminal.capabilities import Capabilities
from richinput.ui.transcript.presenter import Target, Update, encoded, trimmed

# Between these a terminal that knows them shows nothing half drawn.
BEGIN_UPDATE, END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"


class Printer:
    """Remembers the live rows that it drew, and leaves the cursor on the row below them."""

    def __init__(self) -> None:
        self._live: list[tuple[str, int]] = []  # Each row as it was written, and its width.
        self._columns = 0

    def paint(self, update: Update, target: Target) -> str:
        """Returns the text to write. Rows that are already right are left alone."""
        theme, metrics = target.theme, target.capabilities.metrics
        rows = [trimmed(row, theme) for row in update.live] if theme else []
        live = encoded(rows, theme)
        wanted = update.printed + live
        kept = 0
        if target.columns == self._columns and not update.messages:
            while kept < min(len(wanted), len(self._live)) and wanted[kept] == self._live[kept][0]:
                kept += 1
        widths = (width for _, width in self._live[kept:])
        stale = folded_height(widths, target.columns, target.capabilities)
        self._live = [*zip(live, (width_of(row.spans, metrics) for row in rows), strict=True)]
        self._columns = target.columns
        text = update.messages + "".join(f"{row}\n" for row in wanted[kept:])
        if not stale:
            return text
        return f"{BEGIN_UPDATE}\r\x1b[{stale}A{ERASE_FROM_THIS_ROW}\x1b[A{text}{END_UPDATE}"

    def forget(self) -> None:
        """Something else has moved the cursor, so the live rows can no longer be found."""
        self._live = []


def folded_height(widths: Iterable[int], columns: int, capabilities: Capabilities) -> int:
    """The height of rows of these widths, now that the terminal has this many `columns`."""
    clips = capabilities.clips_on_resize
    return sum(1 if clips else max(1, -(-width // columns)) for width in widths)
