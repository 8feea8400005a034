"""The timer and the headline that show how a model's thinking is getting on."""

from __future__ import annotations

import re

TICK = 1.0  # Seconds between redraws of the timer, and the least that a headline is held.

_HEADLINE = re.compile(r"\*\*([^*\n]+)\*\*[ \t\r]*$|#{1,6}[ \t]+(.+)\n", re.MULTILINE)
_LONGEST_HEADLINE = 200


class Timer:
    """Times are passed in, as seconds on any one clock."""

    def __init__(self, now: float) -> None:
        self._started = self._read_at = now
        self._stopped: float | None = None

    @property
    def running(self) -> bool:
        return self._stopped is None

    def stop(self, now: float) -> None:
        if self._stopped is None:
            self._stopped = now

    def resume(self) -> None:
        self._stopped = None

    def reading(self, now: float) -> float:
        """Seconds passed. While it runs, the reading moves once a tick however often it is read."""
        if self._stopped is not None:
            return self._stopped - self._started
        if now >= self.next_tick:
            self._read_at = now
        return self._read_at - self._started

    @property
    def next_tick(self) -> float:
        return self._read_at + TICK


class Headlines:
    """Follows the lines of a summary that are only bold text or a heading."""

    def __init__(self) -> None:
        self._line = ""
        self._earlier = ""  # The last headline before the open line, which may yet turn into prose.
        self._latest = self._shown = ""
        self._shown_at = 0.0

    def add(self, text: str) -> None:
        for piece in re.split(r"(?<=\n)", text):
            self._line = (self._line + piece)[:_LONGEST_HEADLINE]
            found = _HEADLINE.match(self._line)
            self._latest = (found[1] or found[2]).strip(" \t\r#*") if found else self._earlier
            if piece.endswith("\n"):
                self._line, self._earlier = "", self._latest

    def current(self, now: float) -> str:
        """The latest, unless the one before has been shown for less than a tick."""
        if self._latest != self._shown and (not self._shown or now >= self._shown_at + TICK):
            self._shown, self._shown_at = self._latest, now
        return self._shown
