"""Nests, moves, ticks and renumbers list items."""

from __future__ import annotations

import re
from collections import deque
from itertools import islice, takewhile

from assist.blocks import Level, SourceLine, read_lines
from assist.draft import Edit, Offer, PlannedDraft
from assist.grammar import TASK_BOX
from assist.nearby_list import (
    MAX_LINES,
    NearbyList,
    go_to_item,
    next_marker,
    number_of,
    numbered,
    spaced,
)

HEADING_MARKS = re.compile(r"(#{1,6})(?:[ \t]+|$)")
_BOX = re.compile(TASK_BOX.pattern + r"[ \t]{0,200}")


def task_box(text: str, line: SourceLine) -> re.Match[str] | None:
    return _BOX.match(text, line.body, line.end) if line.item else None


def text_start(text: str, line: SourceLine) -> int:
    """Returns where the line's own text starts, after any marker and task box."""
    box = task_box(text, line)
    return box.end() if box else line.body


def marker_start(text: str, line: SourceLine) -> int:
    return line.offset(text, line.edges[-2] + line.containers[-1].indent)


def is_at_item_start(draft: PlannedDraft) -> bool:
    return bool(draft.line.item) and draft.cursor <= text_start(draft.text, draft.line)


def own_text_start(text: str, line: SourceLine) -> int:
    """Is like `text_start`, but also passes a heading's marks."""
    marks = HEADING_MARKS.match(text, line.body, line.end) if line.leaf == "heading" else None
    return marks.end() if marks else text_start(text, line)


def is_at_text_start(draft: PlannedDraft) -> bool:
    """Says whether the caret is before the text of an item or a heading."""
    line = draft.line
    is_marked = bool(line.item) or line.leaf == "heading"
    return is_marked and draft.cursor <= own_text_start(draft.text, line)


def go_home(draft: PlannedDraft) -> bool:
    """Moves back to where an item's text starts on this line, if the caret is past it."""
    start = text_start(draft.text, draft.line)
    if draft.cursor <= start or not any(level.is_item for level in draft.line.prefixed):
        return False
    draft.put_caret(start)
    return True


def selected_lines(draft: PlannedDraft) -> list[SourceLine]:
    """Returns the selection's lines, or else the caret's. One that it only reaches is left out."""
    start, end = draft.marks[:2]
    lines = (line for line in read_lines(draft.text, draft.context) if line.end >= start)
    selected = takewhile(lambda line: line.start < max(end, start + 1), lines)
    return list(islice(selected, MAX_LINES))


def shift_items(draft: PlannedDraft, *, inward: bool) -> bool:
    """Nests or unnests the caret's item, or the selected ones. Says whether any moved."""
    offer, before = draft.offer, draft.text
    is_ours = offer and not offer.declined and offer.end == draft.cursor
    lines = selected_lines(draft)
    first = next((line for line in lines if line.containers), lines[0])
    # Two more marks follow the edits: the next line to shift, and the end of the last.
    draft.cursor = first.start
    draft.marks += [first.start, lines[-1].end]
    # Each round shifts a run of siblings. The next run is less deep, so there are few rounds.
    while found := go_to_item(draft):
        nearby, depth = found
        run = nearby.siblings_until(depth, draft.marks[3])
        last = list(nearby.lines_of(run[-1][0], depth))[-1]
        draft.marks[2] = draft.text.find("\n", last.end) + 1 or len(draft.text) + 1
        draft.apply((_nesting if inward else unnesting)(nearby, depth, run) or [])
        draft.cursor = draft.marks[2]
        if draft.cursor > draft.marks[3] or not draft.line.item:
            break
    draft.cursor = draft.marks[0]
    if is_ours and draft.text != before:  # The indent is the writer's; the marker still gives way.
        prefix = draft.text[draft.text.rfind("\n", 0, draft.cursor) + 1 : draft.cursor]
        start = draft.cursor - len(prefix.lstrip(" \t>"))
        draft.offer = Offer(start, start, draft.cursor, breaks=0)
        draft.types_prefixes = False
    return draft.text != before


def _nesting(nearby: NearbyList, depth: int, run: list[tuple[int, Level]]) -> list[Edit] | None:
    """Makes a run of siblings children of the item above. Returns None if there is none."""
    first = run[0][1]
    if not first.previous:
        return None
    above = nearby.above.containers[depth:] if nearby.above else ()
    sibling = above[1] if len(above) > 1 and above[1].is_item else None
    indent = first.previous.width + (sibling.indent if sibling else 0)
    if not sibling and nearby.own_indent in ("\t", "    "):
        indent = max(indent, first.previous.indent + 4)
    edits, marker = [], _marker_after(sibling, first)
    for index, _ in run:
        edits += nearby.rewriting(index, depth, depth, indent, marker)
        marker = next_marker(marker)
    return edits + nearby.renumbering(depth, first.marker, skip=len(run) - 1)


def unnesting(nearby: NearbyList, depth: int, run: list[tuple[int, Level]]) -> list[Edit] | None:
    """Makes a run of siblings follow their parent. Returns None if they have none to leave."""
    parent = nearby.line.containers[depth - 1]
    if not depth or not parent.is_item or parent.line_start == nearby.line.start:
        return None
    edits, marker = [], parent.marker
    for index, _ in run:
        marker = next_marker(marker)
        edits += nearby.rewriting(index, depth, depth - 1, parent.indent, marker)
    # The later siblings stay where they are, and so become the last one's children.
    (index, item), skip = run[-1], len(run) - 1
    width = parent.indent + len(spaced(item, marker))
    markers = nearby.new_markers(depth, _marker_after(nearby.last_child(index, depth), item), skip)
    for index, later in islice(nearby.later_siblings(depth), skip, None):
        indent = width + later.indent
        edits += nearby.rewriting(index, depth, depth - 1, indent, markers.get(index, later.marker))
    return edits + nearby.renumbering(depth - 1, next_marker(marker))


def _marker_after(sibling: Level | None, item: Level) -> str:
    """Returns the marker for `item` when it follows `sibling`, or starts a list."""
    if sibling:
        return next_marker(sibling.marker)
    return item.marker if number_of(item.marker) is None else numbered(item.marker, 1)


def toggle_tasks(draft: PlannedDraft) -> bool:
    """Makes tasks of the selected items and plain lines, or ticks or unticks them if all are."""
    text = draft.text
    lines = [line for line in selected_lines(draft) if line.leaf == "prose"]
    lines = [line for line in lines if line.body < line.end or line.item] or lines[:1]
    targets = [line for line in lines if line.item or not _is_in_item(line)]
    if lines and lines[0] not in targets:  # The selection starts on a later line of an item.
        draft.cursor = lines[0].body
        found = go_to_item(draft)
        targets += [found[0].line] if found else []
    boxes = [box for line in targets if (box := task_box(text, line))]
    if len(boxes) < len(targets):
        draft.apply(_new_box(text, line) for line in targets if not task_box(text, line))
    else:
        tick = "x" if any(box[1] == " " for box in boxes) else " "
        draft.apply(Edit(*box.span(1), tick) for box in boxes if box[1].lower() != tick)
    return bool(targets)


def _is_in_item(line: SourceLine) -> bool:
    return bool(line.prefixed) and line.prefixed[-1].is_item


def _new_box(text: str, line: SourceLine) -> Edit:
    lead = "- " if not line.item else "" if text[line.body - 1] in " \t" else " "
    return Edit(line.body, line.body, lead + "[ ] ")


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
    overhang = len(line_break) if text.endswith("\n", marks[0], marks[1]) else 0
    marks[1] -= overhang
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
    draft.marks = [moved[0], min(len(draft.text), moved[1] + overhang)]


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
    lines = [(item[0], marker if marker[-1] in " \t" else marker + " ", content(item[0]))]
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
