"""iTerm2's inline images. They cannot be redrawn as text is, so they are only ever printed."""

from __future__ import annotations

import base64
import re

from richinput.lines.model import Span, Spans
from richinput.media.jobs import Drawing
from richinput.terminal.graphics.kitty import MARKS, PLACEHOLDER

_RUN = re.compile(f"({PLACEHOLDER}..)\\1*")


class Strips:
    """Stand-in cells for layout, swapped for pictures as the text is printed.

    Each row is a picture of its own, so quote bars and indents stay beside it.
    """

    def __init__(self) -> None:
        self._pngs: dict[str, bytes] = {}

    def cells(self, drawing: Drawing) -> tuple[Spans, ...]:
        rows = []
        for png in drawing.pngs:
            high, low = divmod(len(self._pngs), len(MARKS))
            cell = PLACEHOLDER + MARKS[high] + MARKS[low]
            self._pngs[cell] = png
            rows.append((Span(cell * drawing.columns, "picture"),))
        return tuple(rows)

    def embed(self, text: str) -> str:
        return _RUN.sub(lambda run: _inline(self._pngs[run[1]], len(run[0]) // 3), text)


def _inline(png: bytes, columns: int) -> str:
    # Terminals disagree on where an image leaves the cursor, so it is put back and stepped over.
    options = f"size={len(png)};width={columns};height=1;preserveAspectRatio=0;doNotMoveCursor=1"
    data = base64.b64encode(png).decode()
    return f"\x1b7\x1b]1337;File=inline=1;{options}:{data}\x07\x1b8\x1b[{columns}C"
