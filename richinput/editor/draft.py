"""A text being edited, with everything known about it that an edit can keep."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import assist
from richinput.editor.marks import Marks, without_verbatim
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
_LONGEST_GAP = 512


class Edit(NamedTuple):
    """What an action gives: text[start:end] becomes `insert`. The rest is about the new text."""

    start: int
    end: int
    insert: str
    caret: int
    # If this is set, the text between it and the caret is selected.
    anchor: int | None = None
    adds: Marks = ()
    # These are as they were before the edit.
    removes: Marks = ()

    @classmethod
    def moving(cls, caret: int, anchor: int | None = None) -> Edit:
        return cls(caret, caret, "", caret, anchor)

    @classmethod
    def replacing(cls, start: int, end: int, insert: str) -> Edit:
        return cls(start, end, insert, start + len(insert))


class Draft:
    """Owns the parsing of its text: what is parsed, when, and how much at a time."""

    def __init__(self) -> None:
        self.text = ""
        self.index = BlockIndex(self.text)
        self.lines = LineIndex()
        self.marks: Marks = ()
        # A position that a frame showed as source for want of parsing.
        self.awaited: int | None = None
        # This many characters at the end are known to hold no reference definition.
        self._plain_tail = 0

    @property
    def is_too_long(self) -> bool:
        return len(self.text) > MAX_PREVIEW_LENGTH

    @property
    def readable(self) -> str:
        """The text as the parser and the planner see it, which hides what is verbatim."""
        return self.index.text

    def update(self, text: str, change: Change, marks: Marks) -> None:
        """Takes the text that `change` has made, and its marks."""
        readable, was_whole = without_verbatim(text, marks), self.readable is self.text
        self.lines.update(text, change)
        self.text, self.marks = text, marks
        if readable is not text or not was_whole:
            change = find_change(self.readable, readable)
        if change.is_empty:
            self.index.text = readable
            return
        self._plain_tail = min(self._plain_tail, len(self.readable) - change.old_end)
        self.index.update(readable, change)
        self.awaited = None

    def parse_towards(self, position: int, budget: int = FRAME_BUDGET) -> int:
        """Parses as far as `position`, or until `budget` is spent. Returns what is left of it."""
        return budget if self.is_too_long else self.index.extend(position, budget)

    def parse_through(self, position: int) -> None:
        """Parses as far as `position`, however long that takes."""
        self.parse_towards(position, sys.maxsize)

    def is_within_reach(self, position: int) -> bool:
        """Whether a key may wait for the parser to get there."""
        self.parse_towards(position, 0)
        return position - self.index.frontier <= NEARBY

    def parse_for_frame(self, position: int, budget: int) -> int:
        """As `parse_towards`, but what is far off or over budget is left for later."""
        index = self.index
        if position >= index.frontier:
            self.parse_towards(position, 0)
            if position - index.frontier <= NEARBY:
                budget = self.parse_towards(position, budget)
            if index.frontier <= position and index.frontier < len(self.text):
                self.awaited = max(self.awaited or 0, position)
        return budget

    def parse_in_slices(self) -> Iterator[bool]:
        """Parses towards `parse_goal`, and pauses often. It yields True if a new frame is due."""
        references = self.index.references
        while (goal := self.parse_goal()) is not None:
            self.parse_towards(goal, _SLICE_BUDGET)
            yield goal == self.awaited and self.parse_goal() != goal
        if self.index.references is not references:
            yield True

    def block_at(self, position: int) -> Range | None:
        """The whole block that holds `position`, with all its pieces. This parses what it must."""
        for mark in self.marks:
            if mark.kind == "verbatim" and mark.touches(position, position):
                return Range(mark.start, mark.end)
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

    def context_before(self, position: int) -> assist.Context | None:
        """Blank lines have no context, so this gives that of the last text before them."""
        first = max(0, position - _LONGEST_GAP)
        return self.context_at(first + len(self.readable[first:position].rstrip()))

    def start_of_neighbour(self, position: int) -> int:
        """A position before the block, list or section that comes before the one at `position`."""
        if self.is_within_reach(position):
            self.parse_through(position)
        number, chunks = self.index.find(min(position, len(self.text) - 1)), self.index.chunks
        if number is None:
            return position
        if chunks[number].kind == "heading":
            return 0
        # Counting its own, the third block up is surely past the neighbour.
        earlier = range(number, max(0, number - _CHUNKS_IN_SIGHT), -1)
        starts = (
            n for n in earlier if chunks[n].kind not in ("gap", "item") and not chunks[n].prologue
        )
        return self.index.starts[next(islice(starts, 2, None), earlier.stop)] + 1

    def parse_goal(self) -> int | None:
        """How far parsing still has to go: to what is on screen, and to every definition."""
        index = self.index
        if self.is_too_long or index.is_complete:
            return None
        if self.awaited is not None and self.awaited >= index.frontier:
            return self.awaited
        found = self.readable.rfind("]:", index.frontier, len(self.text) - self._plain_tail + 1)
        self._plain_tail = max(self._plain_tail, len(self.text) - max(index.frontier, found + 1))
        return found if found >= 0 else None
