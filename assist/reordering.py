"""Moves list items up and down, and renumbers a whole list."""

from __future__ import annotations

from collections import deque
from itertools import islice

from assist.blocks import Level, SourceLine, read_lines
from assist.draft import Edit, PlannedDraft
from assist.items import selected_lines
from assist.nearby_list import MAX_LINES, NearbyList, go_to_item, next_marker, spaced


def move_items(draft: PlannedDraft, *, up: bool) -> bool:
    """Moves the caret's item, or the selected siblings, past the next sibling up or down."""
    end = selected_lines(draft)[-1].end
    found = go_to_item(draft)
    if not found:
        return False
    nearby, depth = found
    count, previous = len(nearby.siblings_until(depth, end)), nearby.line.containers[depth].previous
    if up:
        if not previous or previous.line_start < 0:
            return False
        nearby = nearby.at(draft, previous.line_start)
    siblings = nearby.siblings_until(depth, len(draft.text))[: count + 1]
    blocks = [list(nearby.lines_of(index, depth)) for index, _ in siblings]
    if len(blocks) <= count or siblings[-1][0] + len(blocks[-1]) > MAX_LINES:
        return False
    _rearrange(draft, depth, blocks, [*blocks[1:], blocks[0]] if up else [blocks[-1], *blocks[:-1]])
    return True


def _rearrange(
    draft: PlannedDraft, depth: int, old: list[list[SourceLine]], new: list[list[SourceLine]]
) -> None:
    """Puts items in a new order. Each place keeps its marker, and the blank lines after it."""
    text, marks = draft.text, draft.marks[:2]
    start, end = old[0][0].start, old[-1][-1].end
    line_break = text[old[0][-1].end : old[1][0].start]
    # A selection of whole lines ends at the start of the line after them.
    overhangs = marks[0] < marks[1] and text[marks[1] - 1] == "\n"
    marks[1] -= len(line_break) * overhangs
    pieces, moved, position = [], list(marks), start
    for place, item in zip(old, new, strict=True):
        for line, prefix, rest in _lines_in_place(text, depth, place, item):
            pieces.append(prefix + text[rest : line.end])
            for index, mark in enumerate(marks):
                if line.start <= mark <= line.end:
                    column = len(prefix) + max(0, mark - rest) if mark > line.start else 0
                    moved[index] = position + column
            position += len(pieces[-1]) + len(line_break)
    draft.apply([Edit(start, end, line_break.join(pieces))])
    draft.marks = [moved[0], min(len(draft.text), moved[1] + len(line_break) * overhangs)]


def _lines_in_place(
    text: str, depth: int, place: list[SourceLine], item: list[SourceLine]
) -> list[tuple[SourceLine, str, int]]:
    """Returns each line that fills `place`, its new prefix, and where its old prefix ends."""

    def content(line: SourceLine) -> int:
        return line.offset(text, line.edges[depth + 1])

    def filled(lines: list[SourceLine]) -> int:
        return 1 + max(i for i, line in enumerate(lines) if not i or line.body < line.end)

    marker = text[place[0].start : content(place[0])]
    width = place[0].containers[depth].width
    lines = [(item[0], marker + " " * (marker[-1] not in " \t"), content(item[0]))]
    for line in item[1 : filled(item)]:
        if len(line.edges) > depth + 1 and line.containers[depth].width != width:
            lead = text[line.start : content(line)].expandtabs(4)
            prefix = lead[: line.edges[depth]] + " " * width + lead[line.edges[depth + 1] :]
            lines.append((line, prefix, content(line)))
        else:
            lines.append((line, "", line.start))
    return lines + [(line, "", line.start) for line in place[filled(place) :]]


def renumber_list(draft: PlannedDraft) -> bool:
    """Numbers the caret's outermost list, and each list inside it, on from its first number."""
    depth = next((i for i, level in enumerate(draft.line.containers) if level.is_item), None)
    if depth is None:
        return False
    reader = read_lines(draft.text, NearbyList(draft).context)
    above: deque[SourceLine] = deque(maxlen=MAX_LINES)
    while not above or above[-1].end < draft.cursor:
        above.append(next(reader))
    lines = [*above, *islice(reader, MAX_LINES)]

    firsts: dict[Level, Level] = {}
    markers: dict[Level, str] = {}
    for level in (level for line in lines for level in line.containers if level not in firsts):
        previous = level.previous
        firsts[level] = firsts.get(previous, previous) if previous else level
        markers[level] = level.marker
        if previous in markers and previous.marker[-1] == level.marker[-1]:
            markers[level] = next_marker(markers[previous])
    first = firsts[above[-1].containers[depth]]
    draft.apply(
        _with_markers(draft.text, line, markers)
        for line in lines
        if len(line.containers) > depth
        and firsts[line.containers[depth]] is first
        and any(markers[level] != level.marker for level in line.prefixed)
    )
    return True


def _with_markers(text: str, line: SourceLine, markers: dict[Level, str]) -> Edit:
    end = line.offset(text, line.edges[-1])
    prefix = text[line.start : end].expandtabs(4)
    for depth, level in reversed(list(enumerate(line.prefixed))):
        if markers[level] != level.marker:
            marker = spaced(level, markers[level])
            part = marker if level.line_start == line.start else " " * len(marker)
            start = line.edges[depth] + level.indent
            prefix = prefix[:start] + part + prefix[line.edges[depth + 1] :]
    return Edit(line.start, end, prefix)
