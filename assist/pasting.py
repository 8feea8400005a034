"""Fits a paste to where it lands, and makes a fence, a quote or a table of it."""

from __future__ import annotations

import csv
import io
import re
from typing import Literal

from assist import tables
from assist.draft import Edit, PlannedDraft
from assist.grammar import CELL_BAR, LIST_MARKER, NOTE_MARKER
from assist.nearby_list import NearbyList
from assist.prefixes import continuation
from assist.regions import region_at
from assist.values import Context

Shape = Literal["fence", "quote", "table"]

# This much of what follows a new block is read, to see whether they would run together.
_LOOKAHEAD = 400
_NOTE = re.compile(rf" *{NOTE_MARKER.pattern} *")
_NOTE_PREFIX = "    "
_ITEM = re.compile(rf"([ \t>]*)({LIST_MARKER})[ \t]")
_ADDRESS = re.compile(r"(?:[A-Za-z][A-Za-z0-9+.-]*://|mailto:)[^\s<>]+")
# Text that follows one of these is already part of a link, or of an address.
_IN_LINK = re.compile(r"(?:\[[^\]]*|\]\([^)]*|\]:\s*\S*|://\S*)\Z")
_NO_LINK_TEXT = re.compile(r"[\[\]\n]|://|\\\Z")


def paste_item(draft: PlannedDraft, text: str) -> bool:
    """Pastes items in place of the marker that we generated, and at that marker's depth."""
    offer, pasted = draft.offer, _ITEM.match(text)
    if not (offer and pasted and not offer.declined and offer.end == draft.cursor):
        return False
    line = draft.line
    generated = _ITEM.match(draft.text, line.start, draft.cursor + 1)
    if not generated or not line.item:
        return False
    start = line.start if pasted[1] else generated.start(2)
    lead = continuation(draft.text, line, start)
    text = re.sub(r"\n(?=.)", "\n" + lead, text)
    leaves_list = pasted[2][-1] != line.item.marker[-1]
    gap = NearbyList(draft).closing_gap() if leaves_list else []
    draft.apply([Edit(start, draft.cursor, text), *gap])
    return True


def paste_link(draft: PlannedDraft, end: int, text: str) -> bool:
    """Makes a link of the words from the caret to `end`, if `text` is an address."""
    address, selected = text.strip(), draft.text[draft.cursor : end]
    words = selected.strip()
    if not (words and _ADDRESS.fullmatch(address)) or _NO_LINK_TEXT.search(words):
        return False
    start = draft.cursor + selected.index(words)
    draft.put_caret(start + len(words))
    if region_at(draft).kind != "prose" or (draft.line.leaf == "table" and "|" in words):
        return False  # The link would cut a code span, a formula or a row's cells.
    draft.put_caret(start)
    before = draft.before(200).rpartition("\n")[2]
    if region_at(draft).kind != "prose" or start < draft.line.body or _IN_LINK.search(before):
        return False
    if re.search(r"[()]", re.sub(r"\([^()]*\)", "", address)):
        address = f"<{address}>"
    # After an exclamation mark, the link would be an image.
    escape = [Edit(start - 1, start - 1, "\\")] if before.endswith("!") else []
    draft.apply([*escape, Edit(start, start + len(words), f"[{words}]({address})")])
    draft.put_caret(start + len(escape) + len(f"[{words}]({address})"))
    return True


def keep_inside(draft: PlannedDraft, began: int, start: int, end: int, text: str) -> bool:
    """Pastes over text[start:end] with what keeps `text` in the cell, quote or item at `began`.

    Says whether it needed anything.
    """
    if "\n" not in text and "|" not in text and not text.endswith("\\"):
        return False
    draft.cursor = began
    line = draft.line
    draft.cursor = start
    before, after = draft.text[line.body : began], draft.text[end : line.end]
    is_past_row = before.rstrip().endswith("|") and not after.strip()
    if line.leaf == "table" and before and not is_past_row:
        fitted = _as_cell(text)
    else:
        prefix = prefix_at(draft.text, began, draft.context)
        fitted = _prefixed(text, prefix)
        if began < start and draft.before(1) == "\n":  # The last part ended with its line.
            fitted = prefix + fitted
        if fitted.endswith("\n") and after:
            fitted += prefix
    if fitted == text:
        return False
    draft.delete(start, end)
    draft.insert(fitted)
    return True


def _as_cell(text: str) -> str:
    """A backslash at the end of a line would escape the tag or the bar after it."""
    text = re.sub(r"(?m)\\$", r"\\ ", CELL_BAR.sub(r"\\|", text).strip("\n"))
    return text.replace("\n", "<br>")


def prefix_at(text: str, position: int, context: Context) -> str:
    """Returns the prefix that a later line needs to be in the quotes and items at `position`.

    What follows `position` is not read: a paste that starts with `- ` is in no item of its own.
    """
    head = PlannedDraft(text[:position], position)
    head.begin(context)
    line = head.line
    prefix = continuation(head.text, line, line.offset(head.text, line.edges[-1]))
    note = _NOTE.match(head.text, line.start) if line.containers else None
    is_bare_marker = line.item and not head.text[-1].isspace() and line.body == position
    if is_bare_marker:
        return ""
    # Under the whole of a footnote's marker, a later paragraph would be code.
    return _NOTE_PREFIX + prefix[note.end() - line.start :] if note else prefix


def is_in_fence_or_formula(text: str, position: int, context: Context) -> bool:
    draft = PlannedDraft(text, position)
    draft.begin(context)
    line = draft.line
    if line.leaf == "fence":
        return line.leaf_start <= position and not (line.closer and line.closer[0] < position)
    region = region_at(draft)
    return region.kind == "math" and region.certain


def _prefixed(text: str, prefix: str) -> str:
    """Puts `prefix` before each line after the first. An empty line gets no spaces at its end."""
    if not prefix:
        return text
    first, *rest = text.removesuffix("\n").split("\n")
    lines = [first, *(prefix + line if line else prefix.rstrip() for line in rest)]
    return "\n".join(lines) + ("\n" if text.endswith("\n") else "")


def _unprefixed(text: str, prefix: str) -> str:
    return re.sub(f"\n(?:{re.escape(prefix)}|{re.escape(prefix.rstrip())})", "\n", text)


def fence_for(text: str) -> str:
    """Returns a fence that no run of backticks in `text` can close."""
    return "`" * max([3, *(len(run) + 1 for run in re.findall("```+", text))])


def enclose(draft: PlannedDraft, start: int, end: int, marker: str) -> tuple[int, int]:
    """Puts text[start:end] between two lines that hold `marker`. Returns where it then lies."""
    prefix = prefix_at(draft.text, start, draft.context)
    body = _unprefixed(draft.text[start:end], prefix).removesuffix("\n")
    start, end = _put_block(draft, start, end, f"{marker}\n{body}\n{marker}", "\n")
    return start + len(marker) + 1 + len(prefix), end - len(marker) - 1 - len(prefix)


def reshape(draft: PlannedDraft, end: int, shape: Shape, width: tables.Width) -> bool:
    """Gives the paste from the caret to `end` a shape, and leaves the caret after that.

    Says whether it could: only rows of values make a table.
    """
    start = draft.cursor
    text = _unprefixed(
        draft.text[start:end], prefix_at(draft.text, start, draft.context)
    ).removesuffix("\n")
    if shape == "fence":
        block = f"{fence_for(text)}\n{text}\n{fence_for(text)}"
    elif shape == "quote":
        block = _prefixed("\n" + text.strip("\n"), "> ")[1:]
    elif rows := _rows_of_values(text):
        block = "\n".join(tables.aligned_rows(rows, ["-"] * len(rows[0]), width))
    else:
        return False
    _put_block(draft, start, end, block, "\n" if shape == "fence" else "\n\n", goes_on=True)
    return True


def _put_block(
    draft: PlannedDraft, start: int, end: int, block: str, gap: str, *, goes_on: bool = False
) -> tuple[int, int]:
    """Replaces text[start:end] with a block that `gap` parts from any text before and after it.

    With `goes_on`, the caret ends where more can be typed. Returns where the block lies.
    """
    text, prefix = draft.text, prefix_at(draft.text, start, draft.context)
    line_start = text.rfind("\n", 0, start) + 1
    above = text[text.rfind("\n", 0, max(0, line_start - 1)) + 1 : line_start]
    lead = ""
    if text[line_start + len(prefix) : start].strip():
        lead = gap
    elif above.strip(" \t\r\n>") and text[line_start:start] == prefix:
        lead = gap[1:]

    if text.endswith(("\n", "\n" + prefix), start, end):
        end = text.rindex("\n", start, end)
    ahead = text[end : end + _LOOKAHEAD]
    rest, *below = ahead.split("\n", 2)
    if rest.strip():
        trail = _prefixed(gap, prefix) + prefix
    elif goes_on and len(ahead) < _LOOKAHEAD and not ahead.strip(" \t\r\n>"):
        trail, end = _prefixed(gap, prefix) + prefix, end + len(ahead)
    elif gap == "\n\n" and below and below[0].strip(" \t\r>"):
        trail = "\n" + prefix.rstrip()
    else:
        trail = ""
    whole = _prefixed(lead + block, prefix) + trail
    draft.apply([Edit(start, end, whole)])
    draft.put_caret(start + len(whole))
    first = start + len(_prefixed(lead + "x", prefix)) - 1
    return first, first + len(_prefixed(block, prefix))


def _rows_of_values(text: str) -> list[list[str]]:
    """Reads tab- or comma-separated values as a table's cells. One column gives no rows."""
    lines = [line for line in text.split("\n") if line.strip()]
    delimiter = "\t" if lines and "\t" in lines[0] else ","
    rows = [line.split(delimiter) for line in lines]
    # A spreadsheet quotes a copied cell only if it holds a tab or a line break.
    if delimiter == "," or len({len(row) for row in rows}) > 1:
        try:
            values = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
            rows = [row for row in values if row]
        except csv.Error:
            return []
    if not rows or len(rows[0]) < 2:
        return []
    columns = max(map(len, rows))
    return [[_as_cell(cell.strip()) for cell in row] + [""] * (columns - len(row)) for row in rows]
