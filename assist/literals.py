"""Keeps assistance out of the tokens that a host has named as its own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from assist.draft import PlannedDraft

# Tokens are looked for on the caret's line, this far to either side.
_REACH = 1024


def tokens_near(
    patterns: Sequence[re.Pattern[str]], text: str, position: int, end: int | None = None
) -> Iterator[range]:
    """Finds the tokens on the line of `position`, reading no further than `end`."""
    before = text[max(0, position - _REACH) : position].rpartition("\n")[2]
    line = before + text[position : position + _REACH if end is None else end].partition("\n")[0]
    start = position - len(before)
    for pattern in patterns:
        for token in pattern.finditer(line):
            yield range(start + token.start(), start + token.end())


def take_back_closers(draft: PlannedDraft, patterns: Sequence[re.Pattern[str]]) -> None:
    """Takes back each closer whose opener is part of a token, as typed so far."""
    if patterns and (ahead := draft.closers_ahead()):
        tokens = list(tokens_near(patterns, draft.text, draft.cursor, draft.cursor))
        draft.take_back(pair for pair in ahead if any(pair.body - 1 in token for token in tokens))
