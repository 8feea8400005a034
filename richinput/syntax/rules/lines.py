"""What the block rules share."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock


def content_start(state: StateBlock, line: int) -> int:
    """The offset of the line's first character after container prefixes and indent."""
    return state.bMarks[line] + state.tShift[line]


def content(state: StateBlock, line: int) -> str:
    return state.src[content_start(state, line) : state.eMarks[line]]


def carries_on(state: StateBlock, line: int, end_line: int) -> bool:
    """Whether `line` has text and is still inside the current container."""
    return line < end_line and not state.isEmpty(line) and state.sCount[line] >= state.blkIndent
