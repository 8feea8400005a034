"""The few HTML tags that are drawn. All others stay source."""

from __future__ import annotations

import re

from richinput.syntax.rules.inline_state import InlineState

_AROUND_PLAIN_TEXT = re.compile(r"<(sub|sup|kbd)>([^<>\n]{1,80})</\1>", re.IGNORECASE)
# Text with these in it is not plain. A key can be any one of them.
_MARKUP = re.compile(r"&#?\w+;|\]\(|([*_`$~]).*\1|^\s|\s$")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def drawn_tag(state: InlineState, silent: bool) -> bool:
    """One `sub`, `sup` or `kbd` token, whose content is the text, or a `break` token in a cell."""
    source, start, limit = state.src, state.pos, state.posMax
    if match := state.in_cell and _BREAK.match(source, start, limit):
        kind, content = "break", ""
    elif (match := _AROUND_PLAIN_TEXT.match(source, start, limit)) and not _MARKUP.search(match[2]):
        kind, content = match[1].lower(), match[2]
    else:
        return False
    if not silent:
        state.push(kind, "", 0).content = content
    state.pos = match.end()
    return True
