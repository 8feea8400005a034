"""Newline and Backspace in lists and quotes."""

from __future__ import annotations

import re

from assist.blocks import Level, SourceLine
from assist.draft import Edit, Offer, PlannedDraft
from assist.grammar import LIST_MARKER
from assist.items import marker_start, task_box, text_start, unnesting
from assist.nearby_list import NearbyList, next_marker, number_of, spaced
from assist.prefixes import continuation, offer_line
from assist.regions import region_at

_SPACES = re.compile(r"[ \t]{0,200}")
_OWN_MARKER = re.compile(rf"{LIST_MARKER}[ \t](?:\[[ xX]\] )?")
# Far likelier than a quote three deep.
_PYTHON_PROMPT = ">>> "


def break_line(draft: PlannedDraft, *, soft: bool) -> bool:
    """Starts a line in the same list or quote, or leaves it from an empty one."""
    text, line = draft.text, draft.line
    is_marked = any(level.is_item or level.is_quote for level in line.prefixed)
    if not is_marked or draft.cursor < line.offset(text, line.edges[-1]):
        return False
    region = region_at(draft)
    in_formula = region.kind == line.leaf == "math"
    if region.kind != "prose" and region.certain and not in_formula:
        return False
    if (line.leaf == "rule" and line.item) or text.startswith(_PYTHON_PROMPT, line.start):
        return False
    if soft or (in_formula and not _is_empty(text, line)):
        offer_line(draft, continuation(text, line, min(line.body, draft.cursor)))
    elif _is_empty(text, line):
        return _break_empty_line(draft, line)
    elif line.item:
        return _add_item(draft, line.item)
    else:
        prefix = continuation(text, line, min(line.body, draft.cursor))
        _drop_spaces_ahead(draft)
        if prefix.endswith("> ") and draft.after(2) == "> ":
            draft.delete(draft.cursor, draft.cursor + 2)
        offer_line(draft, prefix)
    return True


def _is_empty(text: str, line: SourceLine) -> bool:
    return text_start(text, line) == line.end


def _drop_spaces_ahead(draft: PlannedDraft) -> None:
    spaces = _SPACES.match(draft.text, draft.cursor)
    if spaces and spaces[0]:
        draft.delete(*spaces.span())


def _add_item(draft: PlannedDraft, item: Level) -> bool:
    start = draft.cursor
    if ahead := draft.closers_ahead():  # A span cannot go on in the next item.
        draft.move(ahead[-1].end)
    text, line = draft.text, draft.line
    if draft.cursor < text_start(text, line):
        return False
    marker = next_marker(item.marker)
    lead = continuation(text, line, marker_start(text, line))
    gap = text[marker_start(text, line) + len(item.marker) : line.body]
    prefix = lead + (marker + gap if gap == "\t" else spaced(item, marker))
    edits = []
    if number_of(marker) is not None:
        edits = NearbyList(draft).renumbering(len(line.containers) - 1, next_marker(marker))
    if box := task_box(text, line):
        moves_down = draft.cursor == box.end() < line.end  # The tick goes with its text.
        prefix += f"[{box[1] if moves_down else ' '}] "
        if moves_down:
            edits.append(Edit(*box.span(1), " "))
    draft.apply(edits)
    _drop_spaces_ahead(draft)
    if own := _OWN_MARKER.match(draft.text, draft.cursor):  # The text that moves down has one.
        draft.delete(*own.span())
        prefix = lead + own[0]
    offer_line(draft, prefix, start)
    return True


def _break_empty_line(draft: PlannedDraft, line: SourceLine) -> bool:
    text, innermost = draft.text, line.prefixed[-1]
    typed_by_hand = draft.offer and draft.offer.declined
    if not typed_by_hand and text[line.end - 1] in " \t":
        _leave(draft, line)
    elif innermost.is_quote:
        offer_line(draft, continuation(text, line).rstrip() + " ")
    else:
        return bool(typed_by_hand and line.item and _add_item(draft, innermost))
    return True


def _leave(draft: PlannedDraft, line: SourceLine) -> None:
    """Goes out one level from an empty line."""
    text, offer = draft.text, draft.offer
    draft.move(line.end)
    nearby = NearbyList(draft)
    depth = len(line.containers) - 1
    edits = unnesting(nearby, depth, nearby.siblings_until(depth, 0)) if line.item else None
    if edits is not None:
        draft.apply(edits)
        start = line.start
    else:
        outer = _outer_prefix(text, line)
        if outer.endswith(">"):  # From ">> ", so that the next newline leaves too.
            outer += " "
        above = _line_above(text, line)
        # Without a blank line, the next text would join the paragraph above.
        ends_block = line.prefixed[-1].is_item or not outer
        blank = outer.rstrip() + "\n" if ends_block and above.strip(" \t>") else ""
        start = line.start
        if not (offer or outer) and above.strip() and not above.strip(" \t>"):
            start, blank = start - len(above) - 1, "\n"
        draft.apply([Edit(start, line.end, blank + outer), *nearby.closing_gap()])
        start += len(blank)
    if offer and draft.cursor > start:
        # After Tab only the marker was ours, so there are no line breaks to give back.
        first, breaks = (offer.start, offer.breaks + 1) if offer.breaks else (start, 0)
        draft.offer = Offer(first, start, draft.cursor, breaks)


def _outer_prefix(text: str, line: SourceLine) -> str:
    """The line's prefix without its innermost level."""
    return text[line.start : line.offset(text, line.edges[-2])]


def _line_above(text: str, line: SourceLine) -> str:
    return text[max(0, line.start - 200) : max(0, line.start - 1)].rpartition("\n")[2]


def delete_marker(draft: PlannedDraft) -> bool:
    """Removes the innermost marker, or level of indentation, from an otherwise empty line."""
    if draft.before(1) not in (" ", "\t") or draft.after(1) not in ("", "\n", "\r"):
        return False
    text, line = draft.text, draft.line
    if not line.prefixed or line.leaf not in ("prose", "code") or not _is_empty(text, line):
        return False
    content = line.offset(text, line.edges[-1])
    if content < line.end and not task_box(text, line):
        return False
    start = line.start + len(_outer_prefix(text, line))
    draft.apply([Edit(start, line.end), *NearbyList(draft).closing_gap()])
    return True
