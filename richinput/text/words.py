"""Finds words by Unicode's rules. A run of punctuation or symbols counts as one word too."""

from __future__ import annotations

from itertools import pairwise

import regex

from richinput.text.graphemes import cluster_at
from richinput.text.ranges import Range

# A longer word is stepped through in parts.
_REACH = 256
_BOUNDARY = regex.compile(r"\b", regex.WORD)
# Some releases of regex, aider's among them, join one of these to a vowel that follows.
_OPENING_QUOTE = regex.compile(r"(?<!\w)['’]")
_NEXT_TEXT = regex.compile(r"\S")
_PREVIOUS_TEXT = regex.compile(r"\S", regex.REVERSE)


def next_word(text: str, position: int) -> Range:
    """The first word that ends after `position`, or else the empty range at the text's end."""
    found = _NEXT_TEXT.search(text, position)
    return _word_at(text, found.start()) if found else Range(len(text), len(text))


def previous_word(text: str, position: int) -> Range:
    """The last word that starts before `position`, or else the empty range at the text's start."""
    found = _PREVIOUS_TEXT.search(text, 0, position)
    return _word_at(text, found.start()) if found else Range(0, 0)


def _word_at(text: str, position: int) -> Range:
    first = cluster_at(text, max(0, position - _REACH))[0]
    near = text[first : cluster_at(text, min(len(text) - 1, position + _REACH))[1]]
    near = _OPENING_QUOTE.sub('"', near)
    edges = sorted({0, len(near), *(edge.start() for edge in _BOUNDARY.finditer(near))})
    # Unicode puts a boundary between any two symbols.
    joints = {
        middle
        for (start, middle), (_, end) in pairwise(pairwise(edges))
        if _is_symbol(near[start:middle]) and _is_symbol(near[middle:end])
    }
    words = pairwise(first + edge for edge in edges if edge not in joints)
    return next(Range(start, end) for start, end in words if position < end)


def _is_symbol(segment: str) -> bool:
    return not segment.isspace() and not any(map(str.isalnum, segment))
