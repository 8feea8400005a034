"""What one frame of a transcript is drawn for."""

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


class Canvas(NamedTuple):
    width: int = 80
    rows: int = 24  # The room for all that is still open.
    theme: Theme = Theme()
    metrics: Metrics = UNICODE_METRICS
    now: float = 0.0
    expand_key: str = ""  # Names the key that shows all thinking, if there is one.
    pictures: PictureLookup = no_pictures
    lacks_pictures: Callable[[], bool] = lambda: False

    def without_pictures(self) -> Canvas:
        return self._replace(pictures=no_pictures, lacks_pictures=lambda: False)


class Drawn(NamedTuple):
    """Lines that became final in this frame, then all those that may still change."""

    settled: list[Line]
    tail: list[Line]
    done: bool = False
