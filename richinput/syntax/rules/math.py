"""Formulas, by the delimiters that the planner also uses."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock

from assist.delimiters import display_opener, find_closer, match_math, undrawn_math_end
from assist.grammar import HEADING, opening_fence
from assist.lookahead import lines_after_text, lines_to_closer
from richinput.syntax.rules.inline_state import InlineState
from richinput.syntax.rules.lines import carries_on, content, lines_ahead
from richinput.syntax.rules.table import has_table_at


def math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `math_block` token, whose content is the TeX.

    `meta` has "closed", "rows" (the source lines), and the text "before" the opener and "after"
    the closer on their lines.
    """
    first = content(state, start)
    opener = display_opener(first)
    if opener is None or state.is_code_block(start):
        return False
    before, closer = first[: opener.start], opener.closer
    closed = find_closer(first, closer, opener.end, len(first)) >= 0
    line = start + 1
    if before:  # After text, only a formula that plainly closes is a block.
        if state.sCount[start] >= state.blkIndent:
            line += lines_after_text(first[opener.end :], lines_ahead(state, line, end))
        if not (closed := line > start + 1):
            return False
    if silent:
        return True

    while not closed and carries_on(state, line, end) and not _interrupts(state, line, end):
        closed = find_closer(text := content(state, line), closer, 0, len(text)) >= 0
        line += 1
    if not (closed or carries_on(state, line, end)):
        more = lines_to_closer(closer, lines_ahead(state, line, end))
        line, closed = line + more, more > 0
    rows = [content(state, row) for row in range(start, line)]
    source = "\n".join(rows)
    stop = find_closer(source, closer, opener.end, len(source)) if closed else len(source)

    state.line = line
    token = state.push("math_block", "math", 0)
    token.map = [start, line]
    token.markup = first[opener.start : opener.end]
    is_environment = closer.startswith("\\end")
    token.content = source[: stop + len(closer)] if is_environment else source[opener.end : stop]
    after = source[stop + len(closer) :]
    token.meta = {"closed": closed, "rows": rows, "before": before, "after": after}
    return True


def _interrupts(state: StateBlock, line: int, end: int) -> bool:
    """An open formula gives way to what TeX never holds."""
    text = content(state, line)
    if HEADING.match(text) or opening_fence(text):
        return True
    return carries_on(state, line + 1, end) and has_table_at(state, line)


def math_inline(state: InlineState, silent: bool) -> bool:
    """One `math_inline` token, whose content is the TeX. What only looks like one is text."""
    span = match_math(state.src, state.pos, state.posMax)
    if span is None or any(span.start <= start < span.end for start, _ in state.literals):
        end = 0 if span else undrawn_math_end(state.src, state.pos, state.posMax)
        state.pos = max(state.pos, end)
        return end > 0
    if not silent:
        state.push("math_inline", "math", 0).content = state.src[span.body_start : span.body_end]
    state.pos = span.end
    return True
