"""What an entry of a transcript is given to draw itself, and what it gives back."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from richinput.lines.model import Line
from richinput.lines.theme import Theme
from richinput.rendering.pictures import Picture, PictureLookup, PictureRequest
from richinput.text.metrics import UNICODE_METRICS, Metrics


def no_pictures(request: PictureRequest) -> Picture | None:
    """Leaves every text form standing, in the same number of items as a real lookup gives."""
    return None


class DrawContext(NamedTuple):
    """The size, colours and time that one frame is drawn for."""

    width: int = 80
    rows: int = 24  # The height that all lines which may still change have to share.
    theme: Theme = Theme()
    metrics: Metrics = UNICODE_METRICS
    now: float = 0.0
    expand_key: str = ""  # Names the key that shows all thinking, if there is one.
    shows_all_thinking: bool = False
    pictures: PictureLookup = no_pictures
    lacks_pictures: Callable[[], bool] = lambda: False

    def without_pictures(self) -> DrawContext:
        return self._replace(pictures=no_pictures, lacks_pictures=lambda: False)


class Drawn(NamedTuple):
    """Lines that became final in this frame, then all those that may still change."""

    settled: list[Line]
    tail: list[Line]
    done: bool = False
