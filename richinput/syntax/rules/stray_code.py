"""Keeps the stars and underscores of code that has no backticks from being emphasis.

Hiding them would show `2*3 + 4*5` as `23 + 45`, and a traceback's `__init__.py` as `init.py`.
"""

from __future__ import annotations

import re

from markdown_it.rules_inline import StateInline

_DUNDER = r"__[a-z][a-z0-9_]*__"
_CODE = re.compile(
    rf"""
    (?<=[/\\]){_DUNDER}(?!\w)           # a name in a path
    | (?<=[\w)\]]\.){_DUNDER}(?!\w)     # an attribute
    | {_DUNDER}(?=[(/]|\.[a-z])         # called, or starting a path
    | __(?:init|main|name|file)__(?!\w)
    | (?<![^\s/\\"'(=])\*(?=\.[a-z])    # globs
    | (?<=/)\*\*(?=/)
    | (?<=[\w)])(?P<operator>\*(?=[\w(])|\*\*(?=\d))
    """,
    re.VERBOSE | re.ASCII,
)
# Stars on both sides of part of a word are emphasis, as in un*believ*able.
_WORD_THEN_STAR = re.compile(r"[A-Za-z0-9]+\*")
_STAR_THEN_WORD = re.compile(r"\*[A-Za-z0-9]+\Z")
_LONGEST_WORD = 40


def stray_code(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    match = _CODE.match(text, start, state.posMax)
    if not match:
        return False
    if match["operator"] and (
        _WORD_THEN_STAR.match(text, match.end())
        or _STAR_THEN_WORD.search(text, max(0, start - _LONGEST_WORD), start)
    ):
        return False
    state.pos = match.end()
    return True
