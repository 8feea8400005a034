"""Moves blocks and sections, and changes a heading's level."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, product, takewhile
from typing import NamedTuple

from assist.blocks import SourceLine, read_lines
from assist.draft import Edit, Move, PlannedDraft
from assist.grammar import starts_table
from assist.items import selected_lines
from assist.nearby_list import MAX_LINES
from assist.values import Context

# This much of the line under a block is read.
_REACH = 4096
_HASHES = re.compile(r"#{1,6}(?=[ \t])")
_UNDERLINE = re.compile(r"=+|--+")


class Block(NamedTuple):
    """Describes an outermost block or list item, without the blank lines after it."""

    start: int
    end: int
    # The kind of its first line, or else "item" or "quote".
    kind: str
    # A heading's level.
    level: int = 0


def read_blocks(text: str, context: Context) -> Iterator[Block]:
    block, above = None, None
    for line in read_lines(text, context):
        if line.body == line.end and not text[line.start : line.end].strip():
            continue
        if not (block and above) or _starts_block(text, line, above):
            if block:
                yield block
            block = _new_block(text, line)
        elif line.leaf == "rule" and not (line.containers or line.is_in_directive):
            block = Block(block.start, line.end, "heading", 1 if text[line.body] == "=" else 2)
        else:
            block = block._replace(end=line.end)
        above = line
    if block:
        yield block


def _starts_block(text: str, line: SourceLine, above: SourceLine) -> bool:
    """Compares a line with the last one before it that is not blank."""
    is_under_directive = line.containers and line.containers[0].line_start == above.start
    if line.is_in_directive or is_under_directive:
        return False
    if above.is_in_directive:
        return True
    if line.containers or above.containers:
        return line.containers[:1] != above.containers[:1]
    touches = text.count("\n", above.end, line.start) == 1
    if line.leaf == "rule":
        is_underline = _UNDERLINE.fullmatch(text[line.body : line.end].rstrip())
        return not (is_underline and touches and above.leaf == "prose")
    if line.leaf != above.leaf or line.leaf == "heading":
        return True
    if line.leaf in ("table", "html"):
        return not touches and line.leaf_start != above.leaf_start
    return line.leaf != "code" and line.leaf_start != above.leaf_start


def _new_block(text: str, line: SourceLine) -> Block:
    if line.containers:
        return Block(line.start, line.end, "item" if line.containers[0].is_item else "quote")
    hashes = _HASHES.match(text, line.body) if line.leaf == "heading" else None
    return Block(line.start, line.end, line.leaf, len(hashes[0]) if hashes else 0)


def move(draft: PlannedDraft, *, up: bool) -> bool:
    """Moves the caret's block, or the selected ones, past the next. Says whether they moved.

    A heading takes its section along, and passes a section of its level or the text that opens
    the section around it. An item and a table's row are no blocks here: they have their own rules.
    """
    if draft.moves and draft.moves[-1].up != up:
        # Lists may have joined and blank lines may have come, so the text itself is put back.
        last = draft.moves.pop()
        draft.apply([last.way_back])
        draft.marks = last.marks
        return True
    lines = selected_lines(draft)
    if len(lines) == MAX_LINES or _is_table_row(draft.text, lines[0]):
        return False
    start, end = lines[0].start, lines[-1].end
    blocks = read_blocks(draft.text, draft.context)
    before: list[Block] = []
    moved: list[Block] = []
    while (following := next(blocks, None)) and following.start <= end:
        (before if following.end < start else moved).append(following)
    blocks = chain([following] if following else [], blocks)
    if not moved or _is_part_of_list(lines[0], before, moved, following):
        return False
    if moved[0].level:
        level = min(block.level for block in moved if block.level)
        sections = _sections(chain(moved, blocks), level)
        moved = next(sections)
        while (after := next(sections, [])) and after[0].start <= end:
            moved += after
        neighbour = [[], *_sections(iter(before), level)][-1] if up else after
        if not (neighbour and 0 < neighbour[0].level <= level):
            return False
    else:
        neighbour = _neighbour(reversed(before), up=True) if up else _neighbour(blocks, up=False)
        if not neighbour:
            return False
    return _swap(draft, *((neighbour, moved) if up else (moved, neighbour)), up=up)


def _is_table_row(text: str, line: SourceLine) -> bool:
    """Says whether the line is in a table, under its header."""
    if line.leaf != "table":
        return False
    below = text[line.end : line.end + _REACH].partition("\n")[2].partition("\n")[0]
    return not starts_table(text[line.body : line.end], below.strip(" \t\r>"))


def _is_part_of_list(
    line: SourceLine, before: list[Block], moved: list[Block], following: Block | None
) -> bool:
    """Items move among themselves. Only a whole list leaves its place."""
    is_nested = (
        len(line.containers) > 1 and line.containers[0].is_item and line.start > moved[0].start
    )
    goes_on_above = bool(before) and before[-1].kind == moved[0].kind == "item"
    goes_on_below = following is not None and following.kind == moved[-1].kind == "item"
    return is_nested or goes_on_above or goes_on_below


def _sections(blocks: Iterator[Block], level: int) -> Iterator[list[Block]]:
    """Cuts the blocks before each heading that is no deeper than `level`."""
    section: list[Block] = []
    for block in blocks:
        if section and 0 < block.level <= level:
            yield section
            section = []
        section.append(block)
    if section:
        yield section


def _neighbour(blocks: Iterator[Block], *, up: bool) -> list[Block]:
    """Returns the first of `blocks`, or all the items of a list that they start with."""
    found = list(islice(blocks, 1))
    if found and found[0].kind == "item":
        found += takewhile(lambda block: block.kind == "item", blocks)
    return found[::-1] if up else found


def _swap(draft: PlannedDraft, upper: list[Block], lower: list[Block], *, up: bool) -> bool:
    """Swaps two runs of blocks, unless any of them would then be read as something else."""
    text, context = draft.text, draft.context
    start, end = upper[0].start, lower[-1].end
    if start == context.start and context.prologue:
        return False  # Its start is out of reach.
    first, second = text[lower[0].start : end], text[start : upper[-1].end]
    gap = text[upper[-1].end : lower[0].start]
    line_break = "\r\n" if "\r" in gap else "\n"
    # Each place keeps its blank lines. Where it had none, it gets one if the blocks need that.
    touches_above = bool(text[text.rfind("\n", 0, max(0, start - 1)) + 1 : start].strip())
    touches_below = bool(text[end : end + _REACH].partition("\n")[2].partition("\n")[0].strip())
    seams = (touches_above, gap == line_break, touches_below)
    choices = product(*(("", line_break) if is_tight else ("",) for is_tight in seams))
    for above, between, below in sorted(choices, key="".join):
        swapped = above + first + gap + between + second + below
        lower_shift = start + len(above) - lower[0].start
        upper_shift = len(swapped) - len(below) - len(second)
        expected = [*_shifted(lower, lower_shift), *_shifted(upper, upper_shift)]
        if _are_read(expected, text[:start] + swapped + text[end:], context):
            marks, shift = draft.marks[:2], lower_shift if up else upper_shift
            draft.moves.append(Move(up, Edit(start, start + len(swapped), text[start:end]), marks))
            draft.apply([Edit(start, end, swapped)])
            draft.marks = [max(0, min(mark + shift, len(draft.text))) for mark in marks]
            return True
    return False


def _are_read(expected: list[Block], text: str, context: Context) -> bool:
    blocks = dropwhile(lambda block: block.end < expected[0].start, read_blocks(text, context))
    return list(islice(blocks, len(expected))) == expected


def _shifted(blocks: list[Block], shift: int) -> list[Block]:
    return [block._replace(start=block.start + shift, end=block.end + shift) for block in blocks]


def block_at(draft: PlannedDraft, line: SourceLine) -> Block | None:
    return next((b for b in read_blocks(draft.text, draft.context) if b.end >= line.start), None)


def replace_underline(draft: PlannedDraft) -> None:
    """Gives an underlined heading at the caret its hashes, since an underline has two levels."""
    line = selected_lines(draft)[0]
    block = block_at(draft, line) if line.leaf in ("prose", "rule") else None
    if not (block and block.level and block.start <= line.start):
        return
    title = draft.text[block.start : block.end].rpartition("\n")[0].removesuffix("\r")
    if "\n" not in title:
        hashes = Edit(block.start, block.start, "#" * block.level + " ")
        draft.apply([hashes, Edit(block.start + len(title), block.end)])


def shift_headings(draft: PlannedDraft, *, inward: bool) -> bool:
    """Makes the caret's heading, or those of a selection that starts at one, deeper or less so."""
    replace_underline(draft)
    lines = selected_lines(draft)
    found = [_HASHES.match(draft.text, line.body) for line in lines if line.leaf == "heading"]
    if lines[0].leaf != "heading" or not found[0]:
        return False
    headings = [hashes for hashes in found if hashes]
    if inward:
        draft.apply(Edit(h.end(), h.end(), "#") for h in headings if len(h[0]) < 6)
    else:
        draft.apply(Edit(h.end() - 1, h.end()) for h in headings if len(h[0]) > 1)
    return True
