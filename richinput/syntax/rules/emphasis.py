"""Which stars, underscores and tildes may open or close a span. markdown-it pairs them."""

from __future__ import annotations

import re
from functools import lru_cache

from markdown_it.common.utils import isMdAsciiPunct, isPunctChar, isWhiteSpace
from markdown_it.rules_inline.state_inline import Delimiter

from richinput.syntax.rules.inline_state import InlineState

_CJK = re.compile(
    "[\u2e80-\u9fff\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]"
)


def delimiter_run(state: InlineState, silent: bool) -> bool:
    """One token for each star or underscore of a run, or one for a pair of tildes."""
    source, start = state.src, state.pos
    mark, end = source[start], start + 1
    while end < state.posMax and source[end] == mark:
        end += 1
    before = source[start - 1] if start else " "
    after = source[end] if end < state.posMax else " "
    opens, closes = _sides(before, after, splits_words=mark != "_")
    size = 2 if mark == "~" else 1
    if not silent and (opens or closes) and (size == 1 or end - start == size):
        state.has_delimiters = True
        state.push("text", "", 0)  # Delimiters whose tokens are neighbours count as one run.
        length = end - start if size == 1 else 0
        for state.pos in range(start, end, size):
            state.delimiters.append(
                Delimiter(ord(mark), length, len(state.tokens), -1, opens, closes)
            )
            state.push("text", "", 0).content = mark * size
    state.pos = end
    return True


@lru_cache(maxsize=4096)
def _sides(before: str, after: str, splits_words: bool) -> tuple[bool, bool]:
    """Whether a run of delimiters between these characters can open a span, and close one.

    Beside CJK text, which has no spaces, punctuation does not stop stars or tildes.
    """
    left, right = _weight(before), _weight(after)
    if splits_words and _CJK.search(before + after):
        return right > 0, left > 0
    if left == right == 2:
        return splits_words, splits_words
    return right >= max(left, 1), left >= max(right, 1)


def _weight(character: str) -> int:
    """0 for a blank, 1 for punctuation and 2 for a word. A delimiter leans to its heavier side."""
    if isWhiteSpace(ord(character)):
        return 0
    return 1 if isMdAsciiPunct(ord(character)) or isPunctChar(character) else 2
