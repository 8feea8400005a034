"""The pictures that we have put on a kitty terminal, and what it still has to be sent."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from richinput.lines.model import Spans
from richinput.media.jobs import Drawing, Job
from richinput.terminal.graphics import kitty

# Beyond those on screen. The terminal keeps each one decoded, so their area is bounded too.
MAX_SPARE = 128
MAX_SPARE_CELLS = 8000


class _Placement(NamedTuple):
    image: kitty.ImageId
    drawing: Drawing
    cells: tuple[Spans, ...]


class Placements:
    def __init__(self, depth: int, tmux: bool) -> None:
        self.terminal = depth, tmux
        self._depth, self._tmux = depth, tmux
        self._placed: OrderedDict[Job, _Placement] = OrderedDict()
        self._shown: dict[Job, None] = {}
        self._sent: set[kitty.ImageId] = set()
        self._unsent: dict[Job, None] = {}
        self._deletions = ""

    @property
    def any_sent(self) -> bool:
        return bool(self._sent)

    def begin(self) -> None:
        self._shown, self._unsent = {}, {}

    def cells(self, job: Job, drawing: Drawing) -> tuple[Spans, ...]:
        if job not in self._placed:
            image = kitty.new_id(self._depth)
            cells = kitty.cells(image, drawing.columns, drawing.rows)
            self._placed[job] = _Placement(image, drawing, cells)
        self._placed.move_to_end(job)
        self._shown[job] = None
        if self._placed[job].image not in self._sent:
            self._unsent[job] = None
        return self._placed[job].cells

    def escapes(self) -> str:
        """What the terminal needs before this pass's cells: uploads, then deletions."""
        uploads = []
        for job in self._unsent:
            image, drawing, _ = self._placed[job]
            self._sent.add(image)
            size = drawing.columns, drawing.rows
            uploads.append(kitty.upload(image, drawing.pngs[0], *size, self._tmux))
        if uploads:
            self._unsent = {}
            self._trim()
        deletions, self._deletions = self._deletions, ""
        return "".join(uploads) + deletions

    def resend(self) -> None:
        """The terminal may have lost them: each is uploaded again when next shown."""
        self._sent.clear()

    def release_shown(self) -> None:
        """Leave this pass's pictures to the scrollback: they are never deleted."""
        for job in self._shown:
            self._sent.discard(self._placed.pop(job).image)
        self.begin()

    def remove(self, matches: Callable[[Job], bool] = lambda job: True) -> None:
        for job in [job for job in self._placed if matches(job)]:
            self._delete(job)

    def remove_hidden(self) -> None:
        self.remove(lambda job: job not in self._shown)

    def _delete(self, job: Job) -> None:
        image = self._placed.pop(job).image
        self._shown.pop(job, None)
        self._unsent.pop(job, None)
        self._sent.discard(image)
        self._deletions += kitty.delete(image, self._tmux)

    def _trim(self) -> None:
        count = area = 0
        for job, (_, drawing, _) in reversed(list(self._placed.items())):
            if job not in self._shown:
                count, area = count + 1, area + drawing.columns * drawing.rows
                if count > MAX_SPARE or area > MAX_SPARE_CELLS:
                    self._delete(job)
