"""Which chunks may show rendered, given where the caret is."""

from __future__ import annotations

from typing import NamedTuple

from richinput.editor.draft import FRAME_BUDGET, NEARBY, Draft, Range
from richinput.syntax.model import Chunk


class Focus(NamedTuple):
    """`unfinished` is the pair being typed, if only its closers, all ours, follow the caret."""

    caret: int
    selection: Range | None = None
    unfinished: Range | None = None


class Closed(NamedTuple):
    """A chunk that may render. It ends at `end`, before its last line break."""

    chunk: Chunk
    start: int
    end: int
    typing_at: int | None


class ClosedChunks:
    """Answers for one frame, parsing as far as one frame may. With no `focus`, nothing is open."""

    def __init__(self, draft: Draft, focus: Focus | None) -> None:
        self._draft, self._index = draft, draft.index
        self._budget = FRAME_BUDGET
        self._open = range(0)
        self._typed: tuple[int, int] | None = None  # A chunk's number, and its `typing_at`.
        self._ends_closed: dict[int, bool] = {}
        if focus:
            self._open_around(focus)

    def at(self, position: int) -> Closed | None:
        number = self._number_at(position)
        if number is None:
            return None
        chunk, start = self._index.chunks[number], self._index.starts[number]
        if chunk.kind == "gap" or chunk.oversized or self._is_open(number):
            return None
        if not self._has_its_closer(number):
            return None
        typing_at = self._typed[1] if self._typed and self._typed[0] == number else None
        return Closed(chunk, start, start + _length(chunk), typing_at)

    def _number_at(self, position: int) -> int | None:
        if self._draft.is_too_long:
            return None
        self._budget = self._draft.parse_for_frame(position, self._budget)
        return self._index.find(position)

    def _open_around(self, focus: Focus) -> None:
        draft, index = self._draft, self._index
        start, end = focus.selection or (focus.caret, focus.caret)
        last = self._number_at(end)
        first = index.find(start)
        if first is None:
            return
        chunk, offset = index.chunks[first], index.starts[first]
        typed = focus.unfinished or Range(start, end)
        at_end = typed.end == offset + _length(chunk) and not chunk.next_prologue
        if at_end and chunk.closed and not focus.selection:
            self._typed = first, max(0, typed.start - offset)
        else:
            last = len(index.chunks) - 1 if last is None else last
            self._open = range(draft.block_around(first).start, draft.block_around(last).stop)

    def _is_open(self, number: int) -> bool:
        """Also for a piece of the open block that was parsed after the caret's."""
        chunks = self._index.chunks
        while self._open and self._open.stop <= number and chunks[self._open.stop].prologue:
            self._open = range(self._open.start, self._open.stop + 1)
        return number in self._open

    def _has_its_closer(self, number: int) -> bool:
        """For a piece of a fence, the fence's last piece decides."""
        index, known = self._index, self._ends_closed
        last = number
        while last not in known and index.chunks[last].cut_leaf == "fence":
            last += 1
            if last == len(index.chunks) and self._number_at(index.frontier) != last:
                self._draft.awaited = min(len(self._draft.text), index.frontier + NEARBY)
                return False
        known[number] = index.chunks[number].closed and known.get(last, index.chunks[last].closed)
        return known[number]


def _length(chunk: Chunk) -> int:
    return len(chunk.source) - chunk.source.endswith("\n") - chunk.source.endswith("\r\n")
