"""Keeps the lines that markdown-it would drop at its nesting limit."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock

from richinput.syntax.rules.lines import content

# A quote takes one level and a list two.
MAX_LEVEL = 40


def too_deep(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `source_line` token for a line nested too deeply to parse."""
    state.line = start + 1
    token = state.push("source_line", "", 0)
    token.map = [start, state.line]
    token.content = content(state, start)
    return True
