"""What the caret decides: which chunks may show rendered, and how wide its table is."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from richinput.editor.draft import FRAME_BUDGET, NEARBY, Draft
from richinput.rendering.options import Options
from richinput.syntax.chunk import Chunk
from richinput.text.metrics import Metrics
from richinput.text.patterns import lazy_module
from richinput.text.ranges import Range

if TYPE_CHECKING:
    from richinput.rendering import chunks as renderer
else:  # The first frame of an empty draft does without it.
    renderer = lazy_module("richinput.rendering.chunks")


class Focus(NamedTuple):
    """Where the user is editing."""

    caret: int
    selection: Range | None = None
    # The pair being typed, if all that follows the caret in it is closers that we added.
    unfinished: Range | None = None
    # What the host suggests in place of those closers.
    suggestion: str = ""


class Renderable(NamedTuple):
    """A chunk that may show rendered. It ends at `end`, before its last line break."""

    chunk: Chunk
    start: int
    end: int
    revealed: tuple[Range, ...]


class RenderableChunks:
    """Finds the chunks that can be rendered in this frame, parsing at most FRAME_BUDGET new ones.

    The others show as source: any block that lacks its closer and, unless `by_span`, the one
    being edited.
    """

    def __init__(self, draft: Draft, focus: Focus | None, by_span: bool) -> None:
        self._draft, self._index = draft, draft.index
        self._focus, self._by_span = focus, by_span
        self._budget = FRAME_BUDGET
        self._open = range(0)
        self._revealed: Range | None = None
        self._has_closer: dict[int, bool] = {}
        if focus and by_span:
            self._revealed = focus.selection or Range(focus.caret, focus.caret)
        elif focus:
            self._open_around(focus)

    def at(self, position: int) -> Renderable | None:
        number = self._number_at(position)
        if number is None:
            return None
        chunk, start = self._index.chunks[number], self._index.starts[number]
        if chunk.kind == "gap" or chunk.oversized or self._is_open(number):
            return None
        end = start + _length(chunk)
        if not (self._has_its_closer(number) or self._is_table_at_rest(chunk, end)):
            return None
        shown, last = self._revealed, start + len(chunk.source.removesuffix("\n"))
        if shown is None or shown.end < start or last < shown.start:
            return Renderable(chunk, start, end, ())
        inside = Range(max(shown.start, start) - start, min(shown.end, last) - start)
        return Renderable(chunk, start, end, (inside,))

    def _is_table_at_rest(self, chunk: Chunk, end: int) -> bool:
        """By span, a table that ends the draft is source only while its last row is being typed."""
        if not self._by_span or chunk.closed:
            return False
        focus = self._focus
        if focus and end == (focus.unfinished.end if focus.unfinished else focus.caret):
            return False
        return all(leaf.closed for leaf in chunk.leaves)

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
            self._revealed = Range(max(offset, typed.start), typed.end)
        else:
            last = len(index.chunks) - 1 if last is None else last
            self._open = range(draft.block_around(first).start, draft.block_around(last).stop)

    def _is_open(self, number: int) -> bool:
        """Whether a chunk is in the open block, which grows as its later pieces are parsed."""
        chunks = self._index.chunks
        while self._open and self._open.stop <= number and chunks[self._open.stop].prologue:
            self._open = range(self._open.start, self._open.stop + 1)
        return number in self._open

    def _has_its_closer(self, number: int) -> bool:
        """For a piece of a fence, the fence's last piece decides."""
        index, known = self._index, self._has_closer
        last = number
        while last not in known and index.chunks[last].cut_leaf == "fence":
            last += 1
            if last == len(index.chunks) and self._number_at(index.frontier) != last:
                self._draft.awaited = min(len(self._draft.text), index.frontier + NEARBY)
                return False
        known[number] = index.chunks[number].closed and known.get(last, index.chunks[last].closed)
        return known[number]


def _length(chunk: Chunk) -> int:
    """Its length without the last line break."""
    line_break = "\r\n" if chunk.source.endswith("\r\n") else "\n"
    return len(chunk.source.removesuffix(line_break))


class EditedTable(NamedTuple):
    # The number of the chunk that the caret is in.
    number: int
    is_in_pieces: bool
    widths: tuple[int, ...]

    def chunks(self, draft: Draft) -> range:
        """The numbers of the chunks that hold it, as far as they are parsed by now."""
        if self.is_in_pieces:
            return draft.block_around(self.number)
        return range(self.number, self.number + 1)


class HeldColumns:
    """Keeps the columns of a table from narrowing while the caret is in it."""

    def __init__(self) -> None:
        self._table: object = None
        self._widths: tuple[int, ...] = ()

    def around(
        self, draft: Draft, caret: int, options: Options, width: int, metrics: Metrics
    ) -> EditedTable | None:
        """The table that holds the caret, if one does. Any other table's widths are let go."""
        held, self._table = self._table, None
        number = draft.index.find(caret)
        if number is None:
            return None
        chunk, starts = draft.index.chunks[number], draft.index.starts
        if chunk.oversized or "|" not in chunk.prologue + chunk.source:
            return None
        offset = caret - starts[number]
        leaf = next((leaf for leaf in chunk.leaves if offset <= leaf.lines[-1].end), None)
        if leaf is None or leaf.kind != "table":
            return None
        table = EditedTable(number, leaf.first_line < 0 or chunk.cut_leaf == "table", ())
        self._table = starts[table.chunks(draft).start], table.is_in_pieces or leaf.first_line
        options = options._replace(table_widths=self._widths if self._table == held else ())
        self._widths = renderer.edited_table_widths(chunk, leaf, options, width, metrics)
        return table._replace(widths=self._widths)
