"""GitHub's tables, except that `$|x|$` is one formula and cells past the header's are kept."""

from __future__ import annotations

import re
from typing import Literal

from markdown_it.rules_block import StateBlock

from assist.delimiters import match_code, match_math
from richinput.syntax.rules.lines import carries_on, content, content_start

Alignment = Literal["left", "center", "right"]

_DELIMITER_CELL = re.compile(r"(:?)-+(:?)")
_OTHER_BLOCK = re.compile(r"(?:[-+*]|[0-9]{1,9}[.)]|#{1,6})[ \t]|>|```|~~~")
_STOPS = re.compile(r"\\[^(]|\\\(|`+|[$|]")


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `table` token. `meta["rows"]` holds the header, the delimiter row and the body."""
    if start + 1 >= end or state.src[content_start(state, start + 1)] not in "|-:":
        return False
    if (
        not carries_on(state, start + 1, end)
        or state.is_code_block(start)
        or state.is_code_block(start + 1)
        or not starts_table(state, start)
    ):
        return False
    if silent:
        return True

    outer, state.parentType = state.parentType, "table"
    interrupters = state.md.block.ruler.getRules("blockquote")
    line = start + 2
    while carries_on(state, line, end) and not state.is_code_block(line):
        if not content(state, line).startswith("|") and any(
            rule(state, line, end, True) for rule in interrupters
        ):
            break
        line += 1
    state.parentType = outer
    state.line = line
    token = state.push("table", "table", 0)
    token.map = [start, line]
    token.meta["rows"] = [content(state, row) for row in range(start, line)]
    return True


def starts_table(state: StateBlock, line: int) -> bool:
    header, delimiter = content(state, line), content(state, line + 1)
    if "|" not in header or delimiter.startswith(("- ", "-\t")) or not delimiter.strip("- \t"):
        return False
    found = [] if _OTHER_BLOCK.match(header) else alignments(delimiter)
    return bool(found) and len(split_cells(header, len(found))) == len(found)


def alignments(delimiter: str) -> list[Alignment]:
    """Each column's alignment, or nothing if this is not a delimiter row."""
    found: list[Alignment] = []
    for cell in delimiter.strip().removeprefix("|").removesuffix("|").split("|"):
        match = _DELIMITER_CELL.fullmatch(cell.strip())
        if not match:
            return []
        found.append("left" if not match[2] else "center" if match[1] else "right")
    return found


def split_cells(row: str, columns: int) -> list[tuple[int, str]]:
    """Each cell's offset and text. Bars in math or code divide only if the count needs them."""
    cells = _cells_between(row, [m.start() for m in re.finditer(r"(?<!\\)\|", row)])
    if len(cells) > columns or "$" in row or "\\(" in row:
        guarded = _cells_between(row, _bars_outside_spans(row))
        if len(guarded) >= columns:
            return guarded
    return cells


def _bars_outside_spans(row: str) -> list[int]:
    bars = []
    position = 0
    while stop := _STOPS.search(row, position):
        position = stop.end()
        if stop[0] == "|":
            bars.append(stop.start())
        elif stop[0] in ("$", "\\(") or stop[0][0] == "`":
            matcher = match_code if stop[0][0] == "`" else match_math
            if span := matcher(row, stop.start(), len(row)):
                position = span.end
    return bars


def _cells_between(row: str, bars: list[int]) -> list[tuple[int, str]]:
    cells = []
    for left, right in zip([-1, *bars], [*bars, len(row)], strict=True):
        raw = row[left + 1 : right]
        text = raw.strip(" \t")
        if text or (left >= 0 and right < len(row)):
            cells.append((left + 1 + (raw.index(text) if text else min(1, len(raw))), text))
    return cells
