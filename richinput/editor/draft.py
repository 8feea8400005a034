"""A text being edited, with everything known about it that an edit can keep."""

from __future__ import annotations

import sys

import assist
from richinput.syntax.chunk import Chunk
from richinput.syntax.index import BlockIndex
from richinput.text.changes import Change, find_change
from richinput.text.line_index import LineIndex
from richinput.text.ranges import Range

# Past this many characters nothing is parsed.
MAX_PREVIEW_LENGTH = 4 * 1024 * 1024
# Further than this beyond what is parsed, a frame or a key does not try to catch up.
NEARBY = 32 * 1024
# About how many small chunks one frame may parse, and one slice of the work between keys.
FRAME_BUDGET = 150
_SLICE_BUDGET = 20
# No screen shows more chunks than this.
_CHUNKS_IN_SIGHT = 512


class Draft:
    """Owns the parsing of its text: what is parsed, when, and how much at a time."""

    def __init__(self) -> None:
        self.text = ""
        self.index = BlockIndex()
        self.lines = LineIndex()
        self.folds: list[Range] = []
        # A position that a frame showed as source for want of parsing.
        self.awaited: int | None = None
        # This many characters at the end are known to hold no reference definition.
        self._plain_tail = 0

    @property
    def is_too_long(self) -> bool:
        return len(self.text) > MAX_PREVIEW_LENGTH

    def replace(self, text: str, caret: int) -> Change | None:
        """Take `text` as the draft. An edit inside a fold opens it for good."""
        if text is self.text:
            return None
        change = find_change(self.text, text, caret)
        self._plain_tail = min(self._plain_tail, len(self.text) - change.old_end)
        self.text = text
        self.lines.update(text, change)
        if change.start == change.old_end == change.new_end:
            self.index.text = text
            return None
        self.index.update(text, change)
        self.awaited = None
        self.folds = [
            fold if fold.end <= change.start else Range(*(at + change.growth for at in fold))
            for fold in self.folds
            if fold.end <= change.start or change.old_end <= fold.start
        ]
        return change

    def parse_towards(self, position: int, budget: int = FRAME_BUDGET) -> int:
        """Parses as far as `position`, or until `budget` is spent. Returns what is left of it."""
        return budget if self.is_too_long else self.index.extend(position, budget)

    def parse_through(self, position: int) -> None:
        """Parses as far as `position`, however long that takes."""
        self.parse_towards(position, sys.maxsize)

    def parse_for_frame(self, position: int, budget: int) -> int:
        """As `parse_towards`, but what is far off or over budget is left to `parse_slice`."""
        index = self.index
        if position >= index.frontier:
            self.parse_towards(position, 0)
            if position - index.frontier <= NEARBY:
                budget = self.parse_towards(position, budget)
            if index.frontier <= position and index.frontier < len(self.text):
                self.awaited = max(self.awaited or 0, position)
        return budget

    def parse_slice(self) -> bool:
        """Parses a little towards `parse_goal`. True if what a frame waited for is now there."""
        goal = self.parse_goal()
        if goal is not None:
            self.parse_towards(goal, _SLICE_BUDGET)
        return goal is not None and goal == self.awaited and self.parse_goal() != goal

    def block_at(self, position: int) -> Range | None:
        """The whole block that holds `position`, with all its pieces. This parses what it must."""
        self.parse_through(position)
        number = None if self.is_too_long else self.index.find(position)
        if number is None:
            return None
        chunks, starts = self.index.chunks, self.index.starts
        first = self.block_around(number, limit=len(chunks)).start
        while chunks[number].next_prologue and starts[number + 1] < len(self.text):
            number += 1
            self.parse_through(starts[number])
        return Range(starts[first], starts[number + 1])

    def chunk_at(self, position: int) -> tuple[int, Chunk] | None:
        """The start and value of the chunk that holds `position`, if it is parsed."""
        number = self.index.find(position)
        return None if number is None else (self.index.starts[number], self.index.chunks[number])

    def block_around(self, number: int, limit: int = _CHUNKS_IN_SIGHT) -> range:
        """The numbers of the parsed chunks in the same block, up to `limit` each way."""
        chunks = self.index.chunks
        first = last = number
        while chunks[first].prologue and number - first < limit:
            first -= 1
        while chunks[last].next_prologue and last + 1 < len(chunks) and last - number < limit:
            last += 1
        return range(first, last + 1)

    def context_at(self, position: int) -> assist.Context | None:
        """Where the planner may start reading, if that is nearby. This parses nothing."""
        index = self.index
        position = max(0, position - 1)  # Text typed on an empty line joins the block above.
        index.extend(position, budget=0)
        if found := self.chunk_at(position):
            return assist.Context(found[0], found[1].prologue)
        if position - index.frontier > NEARBY:
            return None
        return assist.Context(
            index.frontier, index.chunks[-1].next_prologue if index.chunks else ""
        )

    def parse_goal(self) -> int | None:
        """How far parsing still has to go: to what is on screen, and to every definition."""
        index = self.index
        if self.is_too_long or index.is_complete:
            return None
        if self.awaited is not None and self.awaited >= index.frontier:
            return self.awaited
        found = self.text.rfind("]:", index.frontier, len(self.text) - self._plain_tail + 1)
        self._plain_tail = max(self._plain_tail, len(self.text) - max(index.frontier, found + 1))
        return found if found >= 0 else None
