"""Prints pictures with iTerm2's protocol."""

from __future__ import annotations

import re

from richinput.lines.model import Span, Spans
from richinput.media.jobs import Drawing, Job
from richinput.pictures.backend import Backend
from richinput.terminal.graphics.iterm import inline_image
from richinput.terminal.graphics.kitty import MARKS, PLACEHOLDER

_RUN = re.compile(f"({PLACEHOLDER}..)\\1*")


class Strips(Backend):
    """Each row is a picture of its own, so quote bars and indents stay beside it."""

    def __init__(self) -> None:
        self._pngs: dict[str, bytes] = {}

    def begin(self) -> None:
        self._pngs = {}

    def cells(self, job: Job, drawing: Drawing) -> tuple[Spans, ...]:
        rows = []
        for png in drawing.pngs:
            high, low = divmod(len(self._pngs), len(MARKS))
            cell = PLACEHOLDER + MARKS[high] + MARKS[low]
            self._pngs[cell] = png
            rows.append((Span(cell * drawing.columns, "picture"),))
        return tuple(rows)

    def printable(self, text: str) -> str:
        return _RUN.sub(lambda run: inline_image(self._pngs[run[1]], len(run[0]) // 3), text)
