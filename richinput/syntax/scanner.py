"""Cuts a text into chunks, parsing only a few lines for each."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from richinput.faults import contained
from richinput.syntax.blocks import parse_block
from richinput.syntax.model import (
    MAX_CHUNK_OPENERS,
    MAX_LINE_LENGTH,
    Chunk,
    Container,
    Leaf,
    Scanned,
    has_more_openers,
)
from richinput.syntax.prologue import prologue_at

# A long block is cut at the first good place after this many lines or characters.
_PIECE_LINES = 16
_PIECE_LENGTH = 4096
_PARAGRAPH_LINES = 48
_TABLE_LINES = 66
_FORMULA_LINES = 256
# Lines to parse: the next size is tried only when the last did not settle where the chunk ends.
_WINDOWS = (8, 20, 72, 300)
# A line's meaning can depend on the one after it, as a table's header does.
_LOOKAHEAD = 2
_CLIPPED_LENGTH = 200
_BLANK_LINES = re.compile(rf"(?:[ \t]{{0,{MAX_LINE_LENGTH}}}(?:\r?\n|\Z)){{1,{_PIECE_LINES}}}")


def chunks(text: str) -> Iterator[Chunk]:
    start, prologue = 0, ""
    while start < len(text):
        chunk = next_chunk(text, start, prologue).chunk
        yield chunk
        start, prologue = start + len(chunk.source), chunk.next_prologue


def next_chunk(text: str, start: int, prologue: str, *, at_start: bool | None = None) -> Scanned:
    """The chunk at `start`, which is before the end of `text`.

    `at_start` says whether that is the start of the document, if `text` is only its tail.
    """
    if not prologue and (gap := _BLANK_LINES.match(text, start)):
        next_break = text.find("\n", gap.end())
        reach = next_break + 1 if next_break >= 0 else len(text) + 1
        return Scanned(Chunk(gap[0], "", "", "gap"), reach)

    with contained("parsing a block"):
        return _scan(text, start, prologue, start == 0 if at_start is None else at_start)
    end = text.find("\n", start) + 1 or len(text)
    return Scanned(Chunk(text[start:end], prologue, "", "source", oversized=True), len(text) + 1)


def _scan(text: str, start: int, prologue: str, at_start: bool) -> Scanned:
    window = _Window(text, start)
    for size in _WINDOWS[1:] if prologue else _WINDOWS:  # A long block mostly goes on.
        window.grow(size)
        leaves, read_to = parse_block("".join(window.lines), prologue, at_start=at_start)
        end, inside, needed = _find_end(leaves, window)
        needed = max(needed, read_to + 1)
        if needed <= len(window.lines) or window.is_whole:
            break
    else:
        needed = len(window.lines)

    kept = [leaf for leaf in leaves if leaf.first_line < end and leaf.end_line > 0]
    source = text[start : window.starts[end]]
    has_prose = any(leaf.kind in ("paragraph", "heading", "table") for leaf in kept)
    outer = leaves[0].containers
    cut_leaf = inside.kind if inside and inside.first_line < end else None
    if cut_leaf == "heading":  # Its underline is beyond this piece.
        cut_leaf = "paragraph"
    chunk = Chunk(
        source,
        prologue,
        prologue_at(inside, end) if inside else "",
        kind=cut_leaf if cut_leaf and not outer else _container_kind(outer) or leaves[0].kind,
        closed=all(_is_closed(leaf, end, source) for leaf in kept),
        cut_leaf=cut_leaf,
        oversized=window.first_clipped < end
        or (has_prose and has_more_openers(source, MAX_CHUNK_OPENERS)),
        references=tuple(leaf.reference for leaf in kept if leaf.reference),
    )
    return Scanned(chunk, window.reach(needed))


class _Window:
    """Lines from some offset on. An overlong one is judged by its start."""

    def __init__(self, text: str, start: int) -> None:
        self.lines: list[str] = []
        self.starts = [start]
        self.first_clipped = _WINDOWS[-1]
        self._text = text

    def grow(self, size: int) -> None:
        text, start = self._text, self.starts[-1]
        while len(self.lines) < size and start < len(text):
            end = text.find("\n", start) + 1 or len(text)
            if end - start > MAX_LINE_LENGTH:
                self.first_clipped = min(self.first_clipped, len(self.lines))
                self.lines.append(text[start : start + _CLIPPED_LENGTH] + "x\n")
            else:
                self.lines.append(text[start:end])
            self.starts.append(start := end)

    @property
    def is_whole(self) -> bool:
        return self.starts[-1] == len(self._text)

    def reach(self, count: int) -> int:
        """The offset after `count` whole lines, or past the end if there are not that many."""
        if count < len(self.starts) and self._text[self.starts[count] - 1] == "\n":
            return self.starts[count]
        return len(self._text) + 1


def _container_kind(containers: tuple[Container, ...]) -> Literal["quote", "item"] | None:
    return None if not containers else "quote" if containers[0].is_quote else "item"


def _find_end(leaves: list[Leaf], window: _Window) -> tuple[int, Leaf | None, int]:
    """The chunk's line count, the leaf that goes on from there, and how many lines decided."""
    lines = window.lines
    end = max(1, leaves[-1].end_line)
    while end > 1 and _is_blank(lines[end - 1]) and _may_drop_blank(leaves, end - 1):
        end -= 1

    for leaf in leaves:
        for line in range(max(1, leaf.first_line), min(end, leaf.end_line)):
            length = window.starts[line] - window.starts[0]
            is_due = line >= _PIECE_LINES or length >= _PIECE_LENGTH or line >= window.first_clipped
            is_overdue = length >= MAX_LINE_LENGTH or line == window.first_clipped
            if is_due and _may_cut(leaf, line, is_overdue=is_overdue):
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
    return not line.removesuffix("\r\n").strip(" \t\n")


def _next_with_text(lines: list[str], line: int) -> int:
    while line < len(lines) and _is_blank(lines[line]):
        line += 1
    return line


def _may_cut(leaf: Leaf, line: int, *, is_overdue: bool) -> bool:
    """Whether a piece may start at `line`, judging by nothing after it."""
    inside = line - leaf.first_line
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
        return not (leaf.closed and line == leaf.end_line - 1) and (
            is_overdue or leaf.language not in ("math", "mermaid") or inside >= _FORMULA_LINES
        )
    return leaf.kind == "html" or (leaf.kind == "code" and bool(leaf.lines[inside].text.strip()))


def _is_balanced(text: str) -> bool:
    """A guess that no inline span is open at the end of `text`."""
    return (
        all(text.count(mark) % 2 == 0 for mark in ("`", "$", "*", "**", "~~"))
        and text.count("[") <= text.count("]")
        and text.count("(") <= text.count(")")
    )


def _is_closed(leaf: Leaf, end: int, source: str) -> bool:
    if leaf.end_line > end:
        return True
    if leaf.kind == "table":
        return leaf.end_line < end or source.endswith("\n")
    return leaf.closed
