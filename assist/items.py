"""Nesting, unnesting and ticking a list item."""

from __future__ import annotations

import re

from assist.blocks import Level, SourceLine
from assist.draft import Edit, Offer, PlannedDraft
from assist.grammar import TASK_BOX
from assist.nearby_list import NearbyList, next_marker, number_of, numbered, spaced

_BOX = re.compile(TASK_BOX.pattern + r"[ \t]{0,200}")


def task_box(text: str, line: SourceLine) -> re.Match[str] | None:
    return _BOX.match(text, line.body, line.end) if line.item else None


def text_start(text: str, line: SourceLine) -> int:
    """Returns where the line's own text starts, after any marker and task box."""
    box = task_box(text, line)
    return box.end() if box else line.body


def marker_start(text: str, line: SourceLine) -> int:
    return line.offset(text, line.edges[-2] + line.containers[-1].indent)


def shift_item(draft: PlannedDraft, *, inward: bool) -> bool:
    """Nests or unnests the item at whose start the caret is."""
    line = draft.line
    if not line.item or draft.cursor > text_start(draft.text, line):
        return False
    edits = (_nesting if inward else unnesting)(NearbyList(draft))
    if edits is None:
        return False
    offer = draft.offer
    is_ours = offer and not offer.declined and offer.end == draft.cursor
    draft.apply(edits)
    if is_ours:  # The indent is now the writer's, but the marker still gives way.
        prefix = draft.text[draft.text.rfind("\n", 0, draft.cursor) + 1 : draft.cursor]
        start = draft.cursor - len(prefix.lstrip(" \t>"))
        draft.offer = Offer(start, start, draft.cursor, breaks=0)
        draft.types_prefixes = False
    return True


def _nesting(nearby: NearbyList) -> list[Edit] | None:
    depth = len(nearby.line.containers) - 1
    item = nearby.line.containers[depth]
    if not item.previous:
        return None
    above = nearby.above.containers[depth:] if nearby.above else ()
    sibling = above[1] if len(above) > 1 and above[1].is_item else None
    indent = item.previous.width + (sibling.indent if sibling else 0)
    moved = nearby.rewriting(0, depth, depth, indent, _marker_after(sibling, item))
    return moved + nearby.closing_gap()


def unnesting(nearby: NearbyList) -> list[Edit] | None:
    """Makes the caret's item its parent's next sibling. None if it has no parent to leave."""
    line = nearby.line
    depth = len(line.containers) - 1
    item, parent = line.containers[depth], line.containers[depth - 1]
    if not depth or not parent.is_item or parent.line_start == line.start:
        return None
    marker = next_marker(parent.marker)
    edits = nearby.rewriting(0, depth, depth - 1, parent.indent, marker)
    # Its later siblings stay where they are, and so become its children.
    width = parent.indent + len(spaced(item, marker))
    markers = nearby.new_markers(depth, _marker_after(nearby.last_child(depth), item))
    for index, later in nearby.later_siblings(depth):
        indent = width + later.indent
        edits += nearby.rewriting(index, depth, depth - 1, indent, markers.get(index, later.marker))
    return edits + nearby.renumbering(depth - 1, next_marker(marker))


def _marker_after(sibling: Level | None, item: Level) -> str:
    """The marker for `item` when it follows `sibling`, or starts a list."""
    if sibling:
        return next_marker(sibling.marker)
    return item.marker if number_of(item.marker) is None else numbered(item.marker, 1)


def toggle_task(draft: PlannedDraft) -> bool:
    """Ticks or unticks the caret's item. One with no box, or a plain line, becomes a task."""
    line, cursor = draft.line, draft.cursor
    if line.leaf != "prose":
        return False
    if line.prefixed and line.prefixed[-1].is_item and not line.item:
        nearby = NearbyList(draft)
        first = nearby.first_lines.get(nearby.line.prefixed[-1])
        if not first:
            return False
        line = first
    if box := task_box(draft.text, line):
        draft.apply([Edit(*box.span(1), "x" if box[1] == " " else " ")])
        draft.cursor = cursor
    elif line.item:
        gap = "" if draft.text[line.body - 1] in " \t" else " "
        draft.apply([Edit(line.body, line.body, gap + "[ ] ")])
    else:
        draft.apply([Edit(line.body, line.body, "- [ ] ")])
    return True
