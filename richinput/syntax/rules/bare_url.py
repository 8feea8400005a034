"""Keeps the underscores and stars inside a bare web address from being emphasis."""

from __future__ import annotations

import re

from markdown_it.rules_inline import StateInline

_REST = re.compile(r"(?:(?<=http)|(?<=https))://[\w\-./~%#?=+@:,;*!]*[A-Za-z0-9/]", re.ASCII)


def bare_url(state: StateInline, silent: bool) -> bool:
    match = _REST.match(state.src, state.pos, state.posMax)
    if match:
        state.pos += len(match[0].partition("**")[0])
    return bool(match)
