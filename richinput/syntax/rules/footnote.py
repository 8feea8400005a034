"""A footnote's text. It stays where it stands, and holds blocks as a list item does."""

from __future__ import annotations

import re

from markdown_it.rules_block import StateBlock

from richinput.syntax.rules.lines import content_start

NOTE_MARKER = re.compile(r"\[\^(\w[\w-]{0,80})\]:")
# The least indent of a note's later paragraphs.
NOTE_INDENT = 2


def footnote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `footnote_open` token whose info is the label, the note's blocks, and `footnote_close`."""
    marker = NOTE_MARKER.match(state.src, content_start(state, start))
    if marker is None or state.is_code_block(start):
        return False
    if silent:
        return True

    token = state.push("footnote_open", "aside", 1)
    token.info = marker[1]
    outer = state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent
    state.blkIndent += NOTE_INDENT
    state.bMarks[start], state.tShift[start] = state.skipSpaces(marker.end()), 0
    state.sCount[start] = state.blkIndent
    state.md.block.tokenize(state, start, end)
    state.bMarks[start], state.tShift[start], state.sCount[start], state.blkIndent = outer
    state.push("footnote_close", "aside", -1)
    return True
