"""The list around the caret, and the edits that renumber or move its items."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, takewhile

from assist.blocks import Level, SourceLine, read_lines
from assist.draft import Edit, PlannedDraft
from assist.grammar import LIST_MARKER
from assist.values import Context

# How many lines on either side of the caret are read.
MAX_LINES = 500

_OUTERMOST_BLOCK = re.compile(rf"(?:> ?)*{LIST_MARKER}[ \t]|(?<=\n\n)\S")
_NESTED_ITEM = re.compile(
    rf"^(?:> ?)*{LIST_MARKER}[ \t].*\n+(?:> ?)*([ \t]+){LIST_MARKER}[ \t]", re.MULTILINE
)
_LEADING_TAB_STOPS = re.compile("^(?:    )+")
# This much text on either side of the caret is read for the way that lists are indented.
_STYLE_REACH = 4096


def number_of(marker: str) -> int | None:
    return int(marker[:-1]) if marker[0].isdigit() else None


def numbered(marker: str, number: int) -> str:
    """A marker of the same style, zero padding included, for `number`."""
    digits = str(min(number, 999_999_999))
    return digits.zfill(len(marker) - 1 if marker[0] == "0" else 0) + marker[-1]


def next_marker(marker: str) -> str:
    number = number_of(marker)
    return marker if number is None else numbered(marker, number + 1)


def spaced(item: Level, marker: str) -> str:
    """Pads `marker` as `item` is padded. A longer number takes up spare spaces."""
    gap = item.width - item.indent - len(item.marker)
    return marker + " " * max(1, gap - max(0, len(marker) - len(item.marker)))


class NearbyList:
    """Reads the lines around the caret. Its edits refer to the draft as it was at that time."""

    def __init__(self, draft: PlannedDraft) -> None:
        self._text = draft.text
        self._cursor = draft.cursor
        shape = _shape(draft.line)
        # A prologue's markers are made up, so read the real ones where they are in reach.
        for self.context in (_earlier_context(draft), draft.context):
            self._read_to(draft.cursor)
            if _shape(self.line) == shape:
                break

    def _read_to(self, cursor: int) -> None:
        lines = read_lines(self._text, self.context)
        # The last line with any text before the caret's.
        self.above: SourceLine | None = None
        for line in lines:
            if cursor <= line.end:
                break
            if self._text[line.start : line.start + 200].partition("\n")[0].strip(" \t\r>"):
                self.above = line
        self.line = line
        self._read = [line]
        self._unread = islice(lines, MAX_LINES)

    @cached_property
    def own_indent(self) -> str:
        """What the nearest list that nests puts before its inner markers, if one is near."""
        start, end = max(0, self._cursor - _STYLE_REACH), self._cursor + _STYLE_REACH
        found = _NESTED_ITEM.finditer(self._text, start, end)
        nearest = min(found, key=lambda match: abs(match.end() - self._cursor), default=None)
        return nearest[1] if nearest else ""

    def at(self, draft: PlannedDraft, position: int) -> NearbyList:
        """Moves the caret back to a line that this has read, and reads around that one."""
        draft.context, draft.cursor = self.context, position
        return NearbyList(draft)

    def _lines(self, first: int = 0) -> Iterator[tuple[int, SourceLine]]:
        while True:
            if first == len(self._read):
                self._read += islice(self._unread, 1)
            if first == len(self._read):
                return
            yield first, self._read[first]
            first += 1

    def later_siblings(self, depth: int) -> Iterator[tuple[int, Level]]:
        """The items that follow the caret's container at `depth`, each with its line's index."""
        current = self.line.containers[depth]
        for index, line in self._lines():
            found = line.containers[depth] if depth < len(line.containers) else None
            if found is not current:
                if not (found and found.is_item and found.previous is current):
                    return
                current = found
                yield index, found

    def siblings_until(self, depth: int, end: int) -> list[tuple[int, Level]]:
        """Returns the caret's item at `depth`, and the later siblings that start by `end`."""
        later = takewhile(lambda found: found[1].line_start <= end, self.later_siblings(depth))
        return [(0, self.line.containers[depth]), *later]

    def last_child(self, index: int, depth: int) -> Level | None:
        """Returns the last item directly inside the one at `depth` on line `index`."""
        children = [line.containers[depth + 1 :] for line in self.lines_of(index, depth)]
        return next((c[0] for c in reversed(children) if c and c[0].is_item), None)

    def lines_of(self, index: int, depth: int) -> Iterator[SourceLine]:
        owner = self._read[index].containers[depth : depth + 1]
        lines = (line for _, line in self._lines(index))
        return takewhile(lambda line: line.containers[depth : depth + 1] == owner, lines)

    def new_markers(self, depth: int, first: str, skip: int = 0) -> dict[int, str]:
        """Numbers the consecutive later siblings from `first` on. The keys are line indexes.

        The first `skip` of them are leaving the list, and get no number.
        """
        previous = self.line.containers[depth].marker
        markers: dict[int, str] = {}
        if number_of(previous) is None or number_of(first) is None:
            return markers
        for count, (index, item) in enumerate(self.later_siblings(depth)):
            if count >= skip:
                if item.marker != next_marker(previous):
                    break
                markers[index], first = first, next_marker(first)
            previous = item.marker
        return markers

    def renumbering(self, depth: int, first: str, skip: int = 0) -> list[Edit]:
        edits = []
        for index, marker in self.new_markers(depth, first, skip).items():
            item = self._read[index].containers[depth]
            edits += self.rewriting(index, depth, depth, item.indent, marker)
        return edits

    def closing_gap(self) -> list[Edit]:
        """Renumbers what follows the caret's item, for when that item leaves its list."""
        item = self.line.item
        return self.renumbering(len(self.line.containers) - 1, item.marker) if item else []

    def rewriting(self, index: int, depth: int, level: int, indent: int, marker: str) -> list[Edit]:
        """Gives the item at `depth` on line `index` a new marker, and moves it with its children.

        It goes `indent` columns into the content of the first `level` containers.
        """
        first = self._read[index]
        item = first.containers[depth]
        prefix = " " * indent + spaced(item, marker)
        if len(prefix) == first.edges[depth + 1] - first.edges[level] and (
            len(marker) == len(item.marker)
        ):
            start = first.offset(self._text, first.edges[depth] + item.indent)
            return [Edit(start, start + len(marker), marker)] if marker != item.marker else []
        return [
            self._replacing(line, level, depth, prefix if line is first else " " * len(prefix))
            for line in self.lines_of(index, depth)
            if len(line.edges) > depth + 1
        ]

    def _replacing(self, line: SourceLine, level: int, depth: int, prefix: str) -> Edit:
        end = line.offset(self._text, line.edges[depth + 1])
        old = self._text[line.start : end].expandtabs(4)
        new = old[: line.edges[level]] + prefix + old[line.edges[depth + 1] :]
        if self.own_indent == "\t" or self._text.startswith("\t", line.start):
            new = _LEADING_TAB_STOPS.sub(lambda stops: "\t" * (len(stops[0]) // 4), new)
        return Edit(line.start, end, new)


def go_to_item(draft: PlannedDraft) -> tuple[NearbyList, int] | None:
    """Moves the caret to the first line of its item, and returns the list and the item's depth."""
    line = draft.line
    levels = line.containers if line.body < line.end else line.prefixed
    depth = max((depth for depth, level in enumerate(levels) if level.is_item), default=None)
    if depth is None:
        return None
    nearby = NearbyList(draft)
    start = nearby.line.containers[depth].line_start
    if start < 0:
        return None
    return nearby if start == line.start else nearby.at(draft, start), depth


def _shape(line: SourceLine) -> list[int]:
    return [container.width if container.is_item else 0 for container in line.containers]


def _earlier_context(draft: PlannedDraft) -> Context:
    """Finds the outermost block above the caret's line, if the editor's context starts later."""
    start = draft.line.start
    for _ in range(MAX_LINES if draft.context.start else 0):
        start = draft.text.rfind("\n", 0, max(0, start - 1)) + 1
        if not start or _OUTERMOST_BLOCK.match(draft.text, start, start + 200):
            break
    return Context(start) if start < draft.context.start else draft.context
