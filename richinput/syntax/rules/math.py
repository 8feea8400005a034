"""Formulas, by the delimiters that the planner also uses."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from assist.delimiters import find_closer, match_math, opening_display
from assist.grammar import HEADING, opening_fence
from richinput.syntax.rules.lines import carries_on, content
from richinput.syntax.rules.table import has_table_at


def math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `math_block` token, whose content is the TeX.

    `meta` has "closed", "rows" (the source lines) and "after" (what follows the closer).
    """
    rows = [content(state, start)]
    delimiters = opening_display(rows[0])
    if delimiters is None or state.is_code_block(start):
        return False
    opener, closer = delimiters
    is_environment = opener.startswith("\\begin")
    found = find_closer(rows[0], closer, len(opener), len(rows[0]))
    if found >= 0 and rows[0][found + len(closer) :].strip():
        return False
    if silent:
        return True

    line = start + 1
    while found < 0 and carries_on(state, line, end) and not _interrupts(state, line, end):
        rows.append(content(state, line))
        found = find_closer(rows[-1], closer, 0, len(rows[-1]))
        line += 1
    after = rows[-1][found + len(closer) :] if found >= 0 else ""
    source = "\n".join(rows).removesuffix(after)

    state.line = line
    token = state.push("math_block", "math", 0)
    token.map = [start, line]
    token.markup = opener
    token.content = source if is_environment else source[len(opener) :].removesuffix(closer)
    token.meta = {"closed": found >= 0, "rows": rows, "after": after}
    return True


def _interrupts(state: StateBlock, line: int, end: int) -> bool:
    """An open formula gives way to what TeX never holds."""
    text = content(state, line)
    if HEADING.match(text) or opening_fence(text):
        return True
    return carries_on(state, line + 1, end) and has_table_at(state, line)


def math_inline(state: StateInline, silent: bool) -> bool:
    """One `math_inline` token, whose content is the TeX."""
    span = match_math(state.src, state.pos, state.posMax)
    if span is None:
        return False
    if not silent:
        token = state.push("math_inline", "math", 0)
        token.content = state.src[span.body_start : span.body_end]
    state.pos = span.end
    return True
