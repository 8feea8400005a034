"""Finds the edges of grapheme clusters. The segmenter is slow, so it sees only nearby text."""

from __future__ import annotations

# A longer run of marks or flags is stepped through in parts. Even, to keep flags in pairs.
_REACH = 256
_FLAG_HALVES = "".join(map(chr, range(0x1F1E6, 0x1F200)))


def is_boundary(text: str, position: int) -> bool:
    return position in (0, len(text)) or cluster_at(text, position)[0] == position


def previous_boundary(text: str, position: int) -> int:
    return cluster_at(text, position - 1)[0] if position > 0 else 0


def next_boundary(text: str, position: int) -> int:
    return cluster_at(text, position)[1] if position < len(text) else len(text)


def cluster_at(text: str, position: int) -> tuple[int, int]:
    """The start and end of the cluster that holds the character at `position`."""
    start, end = position, position + 1
    while start > 0 and position - start < _REACH and not _surely_apart(text, start):
        start -= 1
    while end < len(text) and end - position < _REACH and not _surely_apart(text, end):
        end += 1
    if end - start == 1:
        return start, end

    from grapheme import graphemes

    if position - start == _REACH and text[start] in _FLAG_HALVES:
        run = len(text[:start]) - len(text[:start].rstrip(_FLAG_HALVES))
        start -= run % 2
    for cluster in graphemes(text[start:end]):
        if start + len(cluster) > position:
            return start, start + len(cluster)
        start += len(cluster)
    return position, position + 1


def _surely_apart(text: str, position: int) -> bool:
    before, after = text[position - 1], text[position]
    return _stands_alone(before) and _stands_alone(after) and before + after != "\r\n"


def _stands_alone(char: str) -> bool:
    return char < "\u0300" or "\u4e00" <= char <= "\u9fff"
