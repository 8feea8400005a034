"""Cuts a text into chunks, each with the leaves that it holds."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from richinput.faults import contained
from richinput.syntax.blocks import BlockReader
from richinput.syntax.chunk import (
    MAX_CHUNK_OPENERS,
    MAX_LINE_LENGTH,
    Chunk,
    Scanned,
    has_more_openers,
)
from richinput.syntax.leaf import Container, Leaf
from richinput.syntax.prologue import prologue_at

# A long block is cut at the first good place after this many lines or characters.
_PIECE_LINES = 16
_PIECE_LENGTH = 4096
_PARAGRAPH_LINES = 48
_TABLE_LINES = 66
_FORMULA_LINES = 256
# How many lines the parser may read for one chunk. It stops at the end of the block, so the next
# limit is tried only for a block that is longer and has no place to cut within this one.
_LIMITS = (8, 20, 72, 300)
# How many lines of a whole document are made ready for the parser at once.
_BATCH = 2048
# A line's meaning can depend on the one after it, as a table's header does.
_LOOKAHEAD = 2
_CLIPPED_LENGTH = 200
_TABLE = re.compile(r"\|.{0,1000}\n\|")
_BLANK_LINES = re.compile(rf"(?:[ \t]{{0,{MAX_LINE_LENGTH}}}(?:\r?\n|\Z)){{1,{_PIECE_LINES}}}")


def chunks(text: str) -> Iterator[Chunk]:
    """All the chunks of `text`, in one pass."""
    start, prologue = 0, ""
    batch = _Lines(text, 0, _BATCH, "", at_start=True)
    while start < len(text):
        if not prologue and (gap := _BLANK_LINES.match(text, start)):
            chunk = _gap(gap[0])
        else:
            if not (prologue or batch.holds(start, _LIMITS[-1])):
                batch = _Lines(text, start, _BATCH, "", at_start=False)
            chunk = _next_block(text, start, prologue, not start, None if prologue else batch).chunk
        yield chunk
        start, prologue = start + len(chunk.source), chunk.next_prologue


def next_chunk(text: str, start: int, prologue: str, *, at_start: bool | None = None) -> Scanned:
    """The chunk at `start`, which is before the end of `text`.

    `at_start` says whether that is the start of the document, if `text` is only its tail.
    """
    if not prologue and (gap := _BLANK_LINES.match(text, start)):
        next_break = text.find("\n", gap.end())
        reach = next_break + 1 if next_break >= 0 else len(text) + 1
        return Scanned(_gap(gap[0]), reach)
    return _next_block(text, start, prologue, not start if at_start is None else at_start, None)


@lru_cache(maxsize=8)
def _gap(source: str) -> Chunk:
    """Nearly half of all chunks are the same blank line."""
    return Chunk(source, "", "", "gap")


def _next_block(
    text: str, start: int, prologue: str, at_start: bool, batch: _Lines | None
) -> Scanned:
    with contained("parsing a block"):
        # A table is cut late, and a block that was cut mostly goes on. In a batch, lines are free.
        smallest = 2 if not prologue and _TABLE.match(text, start) else bool(batch or prologue)
        for limit in _LIMITS[smallest:]:
            lines = batch or _Lines(text, start, limit, prologue, at_start=at_start)
            if scanned := _scan(lines, start, limit):
                return scanned
    end = text.find("\n", start) + 1 or len(text)
    return Scanned(Chunk(text[start:end], prologue, "", "source", oversized=True), len(text) + 1)


class _Lines:
    """At most `count` lines of `text`, ready for the parser. An overlong one is cut short."""

    def __init__(self, text: str, start: int, count: int, prologue: str, *, at_start: bool) -> None:
        self.text, self.prologue = text, prologue
        self.texts: list[str] = []
        self.starts = [start]
        self.overlong: list[int] = []
        while len(self.texts) < count and start < len(text):
            end = text.find("\n", start) + 1 or len(text)
            if end - start > MAX_LINE_LENGTH:
                self.overlong.append(len(self.texts))
                self.texts.append(text[start : start + _CLIPPED_LENGTH] + "x")
            else:  # This replacement keeps every offset. A lone CR is text.
                self.texts.append(text[start:end].replace("\r\n", " ").removesuffix("\n"))
            self.starts.append(start := end)
        self.reader = BlockReader(prologue.split("\n")[:-1] + self.texts, at_start=at_start)

    def holds(self, start: int, count: int) -> bool:
        """Whether `count` lines from the offset `start` are here, or all that the text has."""
        return self.starts[-1] == len(self.text) or start <= self.starts[-count - 1]


def _scan(lines: _Lines, start: int, limit: int) -> Scanned | None:
    """The chunk at `start`, unless it takes more than `limit` lines to know where that ends."""
    text, prologue = lines.text, lines.prologue
    first, skipped = bisect_left(lines.starts, start), prologue.count("\n")
    texts, starts = lines.texts[first : first + limit], lines.starts[first : first + limit + 1]
    later = bisect_left(lines.overlong, first)
    overlong = lines.overlong[later] - first if later < len(lines.overlong) else limit
    leaves, reads = lines.reader.read(first, first + skipped, first + skipped + len(texts))
    end, inside, needed = _find_end(leaves, texts, starts, overlong)
    if reads:
        needed = max([needed, *(last + 1 for line, last in reads if line <= needed)])
    if needed > len(texts) and starts[-1] < len(text):
        if limit < _LIMITS[-1]:
            return None
        needed = len(texts)

    source = text[start : starts[end]]
    kept = [leaf for leaf in leaves if -len(leaf.lines) < leaf.first_line < end]
    last = kept[-1]
    goes_on = last.end_line > end
    closed = goes_on or (last.closed and (last.kind != "table" or source.endswith("\n")))
    for leaf in kept[:-1]:
        closed &= leaf.closed
    if goes_on:
        kept[-1] = _cut_short(last, end)
    cut_leaf = kept[-1].kind if inside is last else None
    outer = leaves[0].containers
    oversized = overlong < end or (
        has_more_openers(source, MAX_CHUNK_OPENERS)
        and any(leaf.kind in ("paragraph", "heading", "table") for leaf in kept)
    )
    chunk = Chunk(
        source,
        prologue,
        prologue_at(inside, end) if inside else "",
        cut_leaf if cut_leaf and not outer else _container_kind(outer) or leaves[0].kind,
        closed,
        cut_leaf,
        oversized,
        tuple([leaf.reference for leaf in kept if leaf.reference]),
        kept,
    )
    is_settled = needed <= len(texts) and text[starts[needed] - 1] == "\n"
    return Scanned(chunk, starts[needed] if is_settled else len(text) + 1)


def _cut_short(leaf: Leaf, end: int) -> Leaf:
    """The lines of `leaf` before `end`, as they read without its underline or closer."""
    cut = replace(leaf, lines=leaf.lines[: end - leaf.first_line], after="")
    if leaf.kind in ("paragraph", "heading"):
        cut.kind, cut.markup = "paragraph", ""
    cut.closed = leaf.kind not in ("fence", "math")
    return cut


def _container_kind(containers: tuple[Container, ...]) -> Literal["quote", "item"] | None:
    return None if not containers else "quote" if containers[0].is_quote else "item"


def _find_end(
    leaves: list[Leaf], lines: list[str], starts: list[int], overlong: int
) -> tuple[int, Leaf | None, int]:
    """The chunk's line count, the leaf that goes on from there, and how many lines decided."""
    end = max(1, leaves[-1].end_line)
    while end > 1 and _is_blank(lines[end - 1]) and _may_drop_blank(leaves, end - 1):
        end -= 1

    due = min(_PIECE_LINES, bisect_left(starts, starts[0] + _PIECE_LENGTH), overlong) or 1
    for leaf in leaves if due < end else ():
        for line in range(max(due, leaf.first_line), min(end, leaf.end_line)):
            is_overdue = starts[line] - starts[0] >= MAX_LINE_LENGTH or line == overlong
            if _may_cut(leaf, line, is_overdue=is_overdue):
                return line, leaf, _next_with_text(lines, line) + _LOOKAHEAD
    return end, None, _lines_deciding(leaves[0], lines, end)


def _may_drop_blank(leaves: list[Leaf], line: int) -> bool:
    """Trailing blank lines are a gap, unless a fence holds them."""
    return all(leaf.kind != "fence" for leaf in leaves if leaf.first_line <= line < leaf.end_line)


def _lines_deciding(first: Leaf, lines: list[str], end: int) -> int:
    """How many lines it takes to be sure that the block ends at `end`."""
    kind = _container_kind(first.containers) or first.kind
    if kind in ("item", "code", "html"):  # These can go on after blank lines.
        return _next_with_text(lines, end) + _LOOKAHEAD
    if kind in ("fence", "math") and first.closed and "|" not in lines[0]:
        return end
    return end + (1 if end < len(lines) and _is_blank(lines[end]) else _LOOKAHEAD)


def _is_blank(line: str) -> bool:
    return not line.strip(" \t")


def _next_with_text(lines: list[str], line: int) -> int:
    while line < len(lines) and _is_blank(lines[line]):
        line += 1
    return line


def _may_cut(leaf: Leaf, line: int, *, is_overdue: bool) -> bool:
    """Whether a piece may start at `line`, judging by nothing after it."""
    inside = line - leaf.first_line
    if leaf.kind in ("options", "closer"):  # They are read so only in their place.
        return False
    if not inside:
        return leaf.kind != "blank" or bool(leaf.containers and leaf.containers[0].is_quote)
    if leaf.kind in ("paragraph", "heading"):
        text = leaf.lines[inside].text
        if not text.strip("-= \t"):
            return False
        before = "".join(part.text for part in leaf.lines[:inside])
        return is_overdue or inside >= _PARAGRAPH_LINES or (inside >= 8 and _is_balanced(before))
    if leaf.kind == "table":
        return inside > 2 and (is_overdue or leaf.first_line < 0 or inside >= _TABLE_LINES)
    if leaf.kind == "math":
        return is_overdue or inside >= _FORMULA_LINES
    if leaf.kind == "fence":
        # A prologue could not say how far code that lacks its item's indent has moved left.
        has_moved = leaf.containers and 0 < leaf.loose_from <= inside
        stays_whole = has_moved or leaf.language in ("math", "mermaid")
        return not (leaf.closed and line == leaf.end_line - 1) and (
            is_overdue or not stays_whole or inside >= _FORMULA_LINES
        )
    return leaf.kind == "html" or (leaf.kind == "code" and bool(leaf.lines[inside].text.strip()))


def _is_balanced(text: str) -> bool:
    """A guess that no inline span is open at the end of `text`."""
    return (
        all(text.count(mark) % 2 == 0 for mark in ("`", "$", "*", "**", "~~"))
        and text.count("[") <= text.count("]")
        and text.count("(") <= text.count(")")
    )
