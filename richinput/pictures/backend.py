"""What every way of showing pictures has in common, and the way that needs no painting."""

from __future__ import annotations

import os
import time
from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from richinput.lines.model import Spans
from richinput.media.jobs import Drawing, Job
from richinput.terminal import graphics
from richinput.terminal.capabilities import Passthrough
from richinput.terminal.tmux import run_tmux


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


# How many uploads may stay while off screen. The terminal keeps each decoded, so area counts too.
MAX_SPARE = 128
MAX_SPARE_CELLS = 8000
# A tmux format that gives 1 if a client is showing this pane's output.
_IS_VISIBLE = (
    "#{&&:#{window_active_clients},#{?pane_in_mode,0,#{?window_zoomed_flag,#{pane_active},1}}}"
)
# How long its answer is trusted.
_PANE_SECONDS = 0.1


class _Placement(NamedTuple):
    image: graphics.ImageId
    drawing: Drawing
    cells: tuple[Spans, ...]


class Placeholders(Backend):
    """Shows pictures through kitty's Unicode placeholders, and keeps track of the uploads."""

    def __init__(self, depth: int, passthrough: Passthrough | None) -> None:
        self._depth, self._tmux = depth, passthrough is not None
        self._needs_visible_pane = passthrough == "on"
        self._pane = False, -_PANE_SECONDS  # Whether it was visible, and when.
        self._placed: OrderedDict[Job, _Placement] = OrderedDict()
        self._shown: dict[Job, None] = {}
        self._sent: set[graphics.ImageId] = set()
        self._unsent: dict[Job, None] = {}
        self._deletions = ""

    def begin(self) -> None:
        self._shown, self._unsent = {}, {}

    def can_show(self, job: Job) -> bool:
        """With `allow-passthrough on`, as opposed to `all`, tmux drops a hidden pane's uploads."""
        placement = self._placed.get(job)
        if not self._needs_visible_pane or (placement and placement.image in self._sent):
            return True
        if time.monotonic() - self._pane[1] >= _PANE_SECONDS:
            self._pane = _is_pane_visible(), time.monotonic()
        return self._pane[0]

    def cells(self, job: Job, drawing: Drawing) -> tuple[Spans, ...]:
        if job not in self._placed:
            image = graphics.new_id(self._depth)
            cells = graphics.cells(image, drawing.columns, drawing.rows)
            self._placed[job] = _Placement(image, drawing, cells)
        self._placed.move_to_end(job)
        self._shown[job] = None
        if self._placed[job].image not in self._sent:
            self._unsent[job] = None
        return self._placed[job].cells

    def escapes(self) -> str:
        uploads = []
        for job in self._unsent:
            image, drawing, _ = self._placed[job]
            self._sent.add(image)
            size = drawing.columns, drawing.rows
            uploads.append(graphics.upload(image, drawing.png, *size, self._tmux))
        if uploads:
            self._unsent = {}
            self._trim()
        deletions, self._deletions = self._deletions, ""
        return "".join(uploads) + deletions

    def resend(self) -> None:
        self._sent.clear()

    def release_shown(self) -> None:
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
        self._deletions += graphics.delete(image, self._tmux)

    def _trim(self) -> None:
        count = area = 0
        for job, (_, drawing, _) in reversed(list(self._placed.items())):
            if job not in self._shown:
                count, area = count + 1, area + drawing.columns * drawing.rows
                if count > MAX_SPARE or area > MAX_SPARE_CELLS:
                    self._delete(job)


def _is_pane_visible() -> bool:
    # Unless the pane is named, tmux answers for the one that the user is looking at.
    pane = os.environ.get("TMUX_PANE", "")
    return run_tmux("display-message", "-p", "-t", pane, _IS_VISIBLE) != "0"
