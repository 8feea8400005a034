"""What the block rules share."""

from __future__ import annotations

from collections.abc import Iterator

from markdown_it.rules_block import StateBlock

from assist.lookahead import LineAhead


def content_start(state: StateBlock, line: int) -> int:
    """The offset of the line's first character after container prefixes and indent."""
    return state.bMarks[line] + state.tShift[line]


def content(state: StateBlock, line: int) -> str:
    return state.src[content_start(state, line) : state.eMarks[line]]


def carries_on(state: StateBlock, line: int, end_line: int) -> bool:
    """Whether `line` has text and is still inside the current container."""
    return line < end_line and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent


def note_read(state: StateBlock, start: int, line: int) -> None:
    """Records that a change in `line`, or its arrival, could change how the line `start` reads."""
    reads = state.env.setdefault("reads", {})
    reads[start] = max(reads.get(start, 0), line)


def lines_ahead(state: StateBlock, start: int, end: int, lazy: bool = True) -> Iterator[LineAhead]:
    """The lines from `start` on. Without `lazy`, they stop at one that lacks a quote's `>`."""
    for line in range(start, end):
        note_read(state, start, line)
        if state.sCount[line] < 0 and not lazy:
            return
        yield LineAhead(content(state, line), state.sCount[line] - state.blkIndent)
    note_read(state, start, end)
