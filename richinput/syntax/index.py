"""The chunks of a changing text, parsed lazily and reused across edits."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from typing import NamedTuple

from richinput.syntax.chunk import Chunk, Reference, references_in
from richinput.text.changes import Change


class _Spare(NamedTuple):
    """A chunk from after an edit. Measured from the text's end, it needs no shifting."""

    from_end: int
    lookahead: int
    chunk: Chunk


class BlockIndex:
    """`chunks` covers the text up to `frontier`, and always equals the start of a full parse."""

    def __init__(self, text: str = "") -> None:
        self.text = text
        self.chunks: list[Chunk] = []
        self.starts = [0]
        self.chunks_parsed = 0
        self._lookaheads: list[int] = []
        # The furthest reach up to each chunk: ascending, so an edit finds its first victim fast.
        self._reaches: list[int] = []
        self._spares: list[_Spare] = []  # The nearest is last.
        # The spares within this distance of the end follow on from one another.
        self._intact = 0
        self._references: Mapping[str, Reference] = {}
        self._references_stale = False

    @property
    def frontier(self) -> int:
        return self.starts[-1]

    @property
    def is_complete(self) -> bool:
        """Whether the rest of the text needs no parsing."""
        rest = len(self.text) - self.frontier
        return rest == 0 or (rest <= self._intact and self._spare_fits())

    def update(self, text: str, change: Change) -> None:
        self.extend(change.old_end, budget=0)
        was_complete = self.is_complete
        unchanged_tail = len(self.text) - change.old_end
        keep = bisect_right(self._reaches, change.start)
        while len(self.chunks) > keep:
            self.starts.pop()
            self._reaches.pop()
            spare = _Spare(
                len(self.text) - self.frontier, self._lookaheads.pop(), self.chunks.pop()
            )
            self._spares.append(spare)
        # Front matter counts only at the very start, so no chunk may move to or from there.
        self._drop_spares(min(unchanged_tail, len(self.text) - 1, len(text) - 1))
        nearest = self._spares[-1].from_end if self._spares else 0
        self._intact = nearest if was_complete else min(self._intact, nearest)
        self.text = text

    def extend(self, position: int, budget: int) -> int:
        """Cover `position` if parsing `budget` chunks is enough. Returns the budget left."""
        while self.frontier <= position and self.frontier < len(self.text):
            self._drop_spares(len(self.text) - self.frontier)
            if self._spare_fits():
                _, lookahead, chunk = self._spares.pop()
            elif budget <= 0:
                break
            else:
                chunk, lookahead = self._parse()
                budget -= 1 + min(chunk.source.count("\n"), 64) // 4
            reach = self.frontier + lookahead
            self._reaches.append(max(reach, self._reaches[-1]) if self._reaches else reach)
            self._lookaheads.append(lookahead)
            self.chunks.append(chunk)
            self.starts.append(self.frontier + len(chunk.source))
        self._drop_spares(len(self.text) - self.frontier)
        return budget

    def find(self, position: int) -> int | None:
        """The number of the parsed chunk that holds `position`. An empty last line has none."""
        if position < self.frontier:
            return bisect_right(self.starts, position) - 1
        if position == self.frontier == len(self.text) and self.text[-1:] not in ("", "\n"):
            return len(self.chunks) - 1
        return None

    @property
    def references(self) -> Mapping[str, Reference]:
        """The definitions known so far. It is the same object for as long as they are the same."""
        if self._references_stale:
            self._references_stale = False
            found = references_in(self.chunks + [spare.chunk for spare in reversed(self._spares)])
            if found != self._references:
                self._references = found
        return self._references

    def _parse(self) -> tuple[Chunk, int]:
        from richinput.syntax.scanner import next_chunk

        chunk, reach = next_chunk(self.text, self.frontier, self._prologue)
        self.chunks_parsed += 1
        self._references_stale |= bool(chunk.references)
        return chunk, reach - self.frontier

    @property
    def _prologue(self) -> str:
        return self.chunks[-1].next_prologue if self.chunks else ""

    def _spare_fits(self) -> bool:
        return (
            bool(self._spares)
            and self._spares[-1].from_end == len(self.text) - self.frontier
            and self._spares[-1].chunk.prologue == self._prologue
        )

    def _drop_spares(self, from_end: int) -> None:
        while self._spares and self._spares[-1].from_end > from_end:
            self._references_stale |= bool(self._spares.pop().chunk.references)
