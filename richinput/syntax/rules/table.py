"""GitHub's tables. Their rows are kept as typed, for `assist.grammar` to divide into cells."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock

from assist.grammar import starts_table
from richinput.syntax.rules.lines import carries_on, content, content_start


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `table` token. `meta["rows"]` holds the header, the delimiter row and the body."""
    if start + 1 >= end or state.src[content_start(state, start + 1)] not in "|-:":
        return False
    # A table straight under a list item ends the item, though it is not indented.
    ends_item = silent and 0 <= state.sCount[start] == state.sCount[start + 1] < state.blkIndent
    is_inside = carries_on(state, start, end) and carries_on(state, start + 1, end)
    if (
        not (ends_item or is_inside)
        or state.is_code_block(start)
        or state.is_code_block(start + 1)
        or not has_table_at(state, start)
    ):
        return False
    if silent:
        return True

    outer, state.parentType = state.parentType, "table"
    interrupters = state.md.block.ruler.getRules("table")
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


def has_table_at(state: StateBlock, line: int) -> bool:
    return starts_table(content(state, line), content(state, line + 1))
