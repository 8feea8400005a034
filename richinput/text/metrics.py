"""How a terminal measures text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, get_args
from unicodedata import category

# "clusters": a grapheme cluster is one or two cells (mode 2027, kitty from 0.42).
# "code-points": each code point has its own width.
# "joiners": by code point, except that whatever follows a zero-width joiner is free (tmux).
# "unjoined": each emoji is two cells, but a joiner joins nothing (earlier kitty).
WidthRule = Literal["clusters", "code-points", "joiners", "unjoined"]

# Latin, Greek, Cyrillic, punctuation, arrows, operators and boxes: one cell, one cluster each.
_NOT_NARROW = re.compile(
    "[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u2010-\u2027\u2030-\u205e\u2070-\u209c"
    "\u2190-\u22ff\u239b-\u23b7\u2500-\u25fc\u2610\u2611]"
)
_FLAG_HALF = re.compile("[\U0001f1e6-\U0001f1ff]")
_SKIN_TONE = re.compile("[\U0001f3fb-\U0001f3ff]")
_EMOJI_PART = re.compile("[\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")


@dataclass(frozen=True)
class Metrics:
    """A terminal's rule for the widths of clusters, and the size of its cells in pixels.

    These can be learned after the first frame, so they are part of every layout cache key.
    """

    width_rule: WidthRule = "code-points"
    cell_width: int = 10
    cell_height: int = 20

    def width(self, text: str) -> int:
        """Cells taken by `text`, which holds no controls or tabs."""
        if is_narrow(text):
            return len(text)
        if widths := character_widths(text):
            return sum(widths)
        return sum([cluster_width(cluster, self.width_rule) for cluster in clusters(text)])


# For output that goes to no terminal in particular.
UNICODE_METRICS = Metrics("clusters")


def is_narrow(text: str) -> bool:
    """Says quickly whether each character is surely one cell. If not, `text` must be measured."""
    return text.isascii() or not _NOT_NARROW.search(text)


class _CharacterWidths(dict[int, int]):
    """By code point: 1 or 2 cells, or 0 if it can join a neighbour or terminals differ on it."""

    def __missing__(self, code: int) -> int:
        widths = {cluster_width(chr(code), rule) for rule in get_args(WidthRule)}
        stands_alone = len([*clusters(f"a{chr(code) * 2}a")]) == 4
        self[code] = widths.pop() if stands_alone and len(widths) == 1 else 0
        return self[code]


_CHARACTER_WIDTHS = _CharacterWidths()


def character_widths(text: str) -> bytes | None:
    """The cells of each character, if each is a whole cluster, as in most text in any script."""
    widths = text.translate(_CHARACTER_WIDTHS)
    return None if "\0" in widths else widths.encode()


def clusters(text: str) -> Iterator[str]:
    """The grapheme clusters of `text`, by the fast segmenter that layout uses."""
    if is_narrow(text):
        return iter(text)
    from wcwidth import iter_graphemes

    return iter_graphemes(text)


@lru_cache(maxsize=8192)
def cluster_width(cluster: str, rule: WidthRule) -> int:
    from wcwidth import wcswidth, wcwidth

    if rule == "clusters":
        return min(2, max(0, wcswidth(cluster)))
    if rule == "unjoined":
        return sum(
            cluster_width(part, "clusters")
            if _EMOJI_PART.search(part)
            else sum(max(0, wcwidth(char)) for char in part)
            for part in cluster.split("\u200d")
        )
    if rule == "joiners":
        if _FLAG_HALF.match(cluster):
            return len(cluster)
        cluster = cluster.partition("\u200d")[0]
    return sum(
        2 if _SKIN_TONE.match(char) else 1 if category(char) == "Mc" else max(0, wcwidth(char))
        for char in cluster
    )
