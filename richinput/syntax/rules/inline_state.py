"""What the inline rules share."""

from __future__ import annotations

from typing import Literal

from markdown_it.rules_inline import StateInline

from richinput.syntax.tokens import PlacedToken


class InlineState(StateInline):
    """Gives each token its place, and makes none for plain text."""

    last: PlacedToken
    has_delimiters = False
    lookahead_steps = 0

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
