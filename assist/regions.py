"""Finds out whether the caret is in prose, code, math or HTML."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from assist.delimiters import MAX_INLINE_LENGTH, match_code, match_math
from assist.draft import PlannedDraft
from assist.grammar import BLOCK_START
from assist.lookalikes import starts_like_math

_TOKEN = re.compile(r"\\.|`+|\$\$?|<[A-Za-z/!][^<>`$]*>?|\*+|~~")
_PARAGRAPH_END = re.compile(rf"\n[ \t>]*(?:\r?\n|(?!>)(?:{BLOCK_START.pattern})|\|)")
_TEX_COMMAND = re.compile(r"\\[A-Za-z]")


class Region(NamedTuple):
    kind: Literal["prose", "code", "math", "html"]
    # How far the content may reach on either side of the caret.
    start: int = 0
    end: int = 0
    # False after an opener that nothing closes yet, and which may turn out to be plain text.
    certain: bool = True
    # In prose, the earlier emphasis and dollar signs that the next of their kind may close.
    unclosed: frozenset[str] = frozenset()


def region_at(draft: PlannedDraft, position: int | None = None) -> Region:
    """Returns the kind of text around the caret, or around an earlier `position` on its line."""
    position = draft.cursor if position is None else position
    for pair in reversed(draft.pairs):
        if pair.body <= position and (pair.is_code or pair.is_math):
            return Region("code" if pair.is_code else "math", pair.body, pair.start)

    text, line = draft.text, draft.line
    start = max(line.leaf_start, position - MAX_INLINE_LENGTH)
    end = min(len(text), position + MAX_INLINE_LENGTH)
    if paragraph_end := _PARAGRAPH_END.search(text, position, end):
        end = paragraph_end.start()
    if line.leaf == "html":
        return Region("html")
    if line.closer and position >= line.closer[1]:
        start = max(start, line.closer[1])
    elif line.leaf in ("fence", "code", "front_matter"):
        return Region("code")
    elif line.leaf == "math" and position >= line.leaf_start:
        return Region("math", start, line.closer[0] if line.closer else end)
    return _inline_region(text, start, position, end)


def _inline_region(text: str, start: int, position: int, end: int) -> Region:
    unclosed: set[str] = set()
    doubtful = None
    while token := _TOKEN.search(text, start, position):
        mark, start = token[0], token.end()
        if mark[0] in "`$" or mark in ("\\(", "\\["):
            kind: Literal["code", "math"] = "code" if mark[0] == "`" else "math"
            span = (match_code if kind == "code" else match_math)(text, token.start(), end)
            if span and position < span.end:
                return Region(kind, span.body_start, span.body_end)
            if span:
                start = span.end
            elif mark == "$" and not _may_be_math(text[start:position]):
                unclosed.add(mark)
            elif not (doubtful and doubtful.kind == "code"):
                doubtful = Region(kind, start, end, certain=False)
        elif mark[0] == "<" and start == position and not mark.endswith(">"):
            return Region("html", certain=False)
        elif mark[0] in "*~" and text[max(0, token.start() - 1) : start + 1].strip() != mark:
            unclosed ^= {mark}
    return doubtful or Region("prose", unclosed=frozenset(unclosed))


def _may_be_math(body: str) -> bool:
    return "$" not in body and (starts_like_math(body) or bool(_TEX_COMMAND.search(body)))
