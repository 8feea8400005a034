"""The one replacement that turns a text into another, and where it takes positions."""

from __future__ import annotations

from typing import NamedTuple

from richinput.text.ranges import Range

_BLOCK = 16384


class Change(NamedTuple):
    """old[start:old_end] became new[start:new_end]."""

    start: int
    old_end: int
    new_end: int

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end

    @property
    def is_empty(self) -> bool:
        return self.start == self.old_end == self.new_end

    @property
    def inverse(self) -> Change:
        """The change that undoes this one."""
        return Change(self.start, self.new_end, self.old_end)

    def position(self, old: int, *, after: bool = True) -> int:
        """Where a position goes. One at the edit ends up `after` the new text, or before it."""
        if old < self.start:
            return old
        if old > self.old_end:
            return old + self.growth
        return self.new_end if after else self.start

    def range(self, start: int, end: int) -> Range | None:
        """From the first character of a range that is left to its last, if any is left."""
        start, end = self.position(start), self.position(end, after=False)
        return Range(start, end) if start < end else None

    def alters(self, start: int, end: int) -> bool:
        """Whether it takes a character out of a range, or puts one inside it."""
        return self.start < end and start < self.old_end


def find_change(old: str, new: str, caret: int | None = None) -> Change:
    """Finds the smallest replacement. If repeated text allows several, it ends at `caret`."""
    shared = min(len(old), len(new))
    head = _shared_length(old, new, shared, from_end=False)
    if caret is not None and len(old) != len(new):
        typed_at = max(0, caret - max(0, len(new) - len(old)))
        rest = shared - typed_at
        if typed_at < head and _shared_length(old, new, rest, from_end=True) == rest:
            return Change(typed_at, len(old) - rest, len(new) - rest)
    tail = _shared_length(old, new, shared - head, from_end=True)
    return Change(head, len(old) - tail, len(new) - tail)


def _shared_length(old: str, new: str, limit: int, *, from_end: bool) -> int:
    """Measures the common start or end. It compares long slices first, which is done in C."""
    length, step = 0, min(_BLOCK, limit)
    while step:
        if from_end:
            same = new.endswith(
                old[len(old) - length - step : len(old) - length], 0, len(new) - length
            )
        else:
            same = new.startswith(old[length : length + step], length)
        if same:
            length += step
            step = min(step, limit - length)
        else:
            step //= 2
    return length
