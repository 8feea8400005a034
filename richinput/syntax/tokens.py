"""A cheaper form of markdown-it's token, which knows where it is, and the state that makes it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from markdown_it.rules_inline import StateInline
from markdown_it.token import Token


class PlacedToken(Token):
    """Stands for source[start:end]. Fields that a rule does not set keep the class's defaults."""

    map = children = None
    content = markup = info = ""
    block = hidden = False

    def __init__(self, kind: str, tag: str, nesting: Literal[-1, 0, 1], level: int, start: int):
        self.type, self.tag, self.nesting, self.level = kind, tag, nesting, level
        self.start = self.end = start
        self.meta = {}


class InlineState(StateInline):
    """Gives each token its place, and makes none for plain text."""

    last: PlacedToken
    in_cell = False
    # The ranges that a host's own tokens cover, in order.
    literals: Sequence[tuple[int, int]] = ()
    lookahead_steps = 0
    # Where the bracket is that ends the open [words]{.class} or [words][name].
    span_end = -1

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> PlacedToken:
        if nesting > 0:  # Emphasis cannot cross the edge of a link, so each has its own list.
            self._prev_delimiters.append(self.delimiters)
            self.delimiters = []
            self.tokens_meta.append({"delimiters": self.delimiters})
        elif nesting < 0:
            self.delimiters = self._prev_delimiters.pop()
        self.last = PlacedToken(ttype, tag, nesting, self.level, self.pos)
        self.tokens.append(self.last)
        return self.last
