"""Fences, including two that models write: one inside `markdown`, and one that is not indented."""

from __future__ import annotations

from markdown_it.rules_block import StateBlock

from assist.grammar import closes_fence, opening_fence
from assist.lookahead import fence_goes_on, holds_markdown, opens_inner_fence, outer_fence_closes
from richinput.syntax.rules.lines import content, content_start, lines_ahead


def fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One `fence` token, whose content is the code.

    `meta` has "closed" and "loose_from", as a `Leaf` does.
    """
    opener = opening_fence(content(state, start))
    if opener is None or state.is_code_block(start):
        return False
    if silent:
        return True

    marker, may_nest = opener.marker, holds_markdown(opener.info)
    closed = in_inner = goes_on = False
    loose_from = 0
    margin = state.sCount[start]
    code = []
    line = start + 1
    while line < end:
        indent = state.sCount[line] - state.blkIndent
        is_outdented = indent < 0 and not state.isEmpty(line)
        if is_outdented and not goes_on:
            if not fence_goes_on(marker, lines_ahead(state, line, end, lazy=False)):
                break
            loose_from, goes_on = loose_from or line - start, True
        if indent < 4 and state.src.startswith(marker, content_start(state, line)):
            text = content(state, line)
            if closes_fence(text, marker):
                ahead = lines_ahead(state, line + 1, end, lazy=False)
                if closed := not (in_inner and outer_fence_closes(marker, ahead)):
                    break
                loose_from, in_inner, goes_on = loose_from or line - start, False, False
            in_inner |= may_nest and opens_inner_fence(text, marker)
        if is_outdented:  # Later lines keep their indent relative to this one.
            margin = min(margin, state.sCount[line])
        code.append(state.getLines(line, line + 1, margin, True))
        line += 1

    state.line = line + closed
    token = state.push("fence", "code", 0)
    token.map = [start, state.line]
    token.markup, token.info, token.content = marker, opener.info, "".join(code)
    token.meta = {"closed": closed, "loose_from": loose_from}
    return True
