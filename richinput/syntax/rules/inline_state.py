"""What the inline rules share."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from markdown_it.rules_inline import StateInline

from richinput.syntax.tokens import PlacedToken

# Thai, Lao, Tibetan, Burmese, Khmer, Chinese and Japanese; and Korean, whose endings touch a word.
_UNSPACED = (
    "\u0e00\u109f", "\u1780\u17ff", "\u2e80\u9fff", "\uac00\ud7a3", "\uf900\ufaff",
    "\ufe30\ufe4f", "\uff00\uffef", "\U00020000\U0003ffff",
)  # fmt: skip
_LONGEST_WORD = 80
_WORD = re.compile(rf"\S{{0,{_LONGEST_WORD}}}")


@lru_cache(maxsize=4096)
def is_unspaced(character: str) -> bool:
    """Whether `character` is of a script in which a mark's place in a word says nothing."""
    return any(block[0] <= character <= block[1] for block in _UNSPACED)


def word_around(text: str, position: int) -> str:
    """The characters on both sides of `position`, up to the nearest blanks."""
    start = position + 1 - len(text[max(0, position - _LONGEST_WORD) : position + 1].split()[-1])
    rest = _WORD.match(text, position)
    return text[start : rest.end() if rest else position]


class InlineState(StateInline):
    """Gives each token its place, and makes none for plain text."""

    last: PlacedToken
    in_cell = False
    # The ranges that a host's own tokens cover, in order.
    literals: Sequence[tuple[int, int]] = ()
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
