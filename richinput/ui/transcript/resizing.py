"""Tells when a terminal that is being resized can be drawn on again."""

from __future__ import annotations

from math import inf

POLL_SECONDS = 0.04
# tmux folds a pane's rows at once, but reports its new size at most every quarter of a second.
_SETTLE_SECONDS = 0.34


class SizeWatch:
    """Live rows are erased by counting how they have folded, which needs the true width.

    During a drag the reported width lags behind, and a count that is too high erases printed
    rows. So nothing is drawn until the size has stood still.
    """

    def __init__(self) -> None:
        self._size: tuple[int, int] | None = None
        self._changed_at = -inf

    def is_moving(self, size: tuple[int, int], now: float) -> bool:
        if self._size is not None and size != self._size:
            self._changed_at = now
        self._size = size
        return now < self._changed_at + _SETTLE_SECONDS
