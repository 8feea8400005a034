"""Skips plain text. markdown-it's own rule also stops at signs that only plugins use."""

from __future__ import annotations

import re

from markdown_it.rules_inline import StateInline

_STOP = re.compile(r"[*_~`$\\\[\]<&!:]")


def text(state: StateInline, silent: bool) -> bool:
    stop = _STOP.search(state.src, state.pos, state.posMax)
    end = stop.start() if stop else state.posMax
    if end == state.pos:
        return False
    if not silent:
        state.pending += state.src[state.pos : end]
    state.pos = end
    return True
