"""GitHub's tables, except that `$|x|$` is one formula and cells past the header's are kept."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock

from assist.grammar import Alignment, alignments, split_cells, starts_table
from richinput.syntax.rules.lines import carries_on, content, content_start

__all__ = ["Alignment", "alignments", "has_table_at", "split_cells", "table"]


def table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `table` token. `meta["rows"]` holds the header, the delimiter row and the body."""
    if start + 1 >= end or state.src[content_start(state, start + 1)] not in "|-:":
        return False
    if (
        not carries_on(state, start + 1, end)
        or state.is_code_block(start)
        or state.is_code_block(start + 1)
        or not has_table_at(state, start)
    ):
        return False
    if silent:
        return True

    outer, state.parentType = state.parentType, "table"
    interrupters = state.md.block.ruler.getRules("blockquote")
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
