"""How a terminal measures text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

# "clusters": a grapheme cluster is one or two cells (mode 2027, kitty).
# "code-points": each code point has its own width.
# "joiners": by code point, except that whatever follows a zero-width joiner is free (tmux).
WidthRule = Literal["clusters", "code-points", "joiners"]


@dataclass(frozen=True)
class Metrics:
    """It can arrive after the first frame, so it is part of every layout cache key."""

    width_rule: WidthRule = "code-points"
    cell_width: int = 10
    cell_height: int = 20

    def width(self, text: str) -> int:
        """Cells taken by `text`, which holds no controls or tabs."""
        if text.isascii():
            return len(text)
        return sum(cluster_width(cluster, self.width_rule) for cluster in clusters(text))


def clusters(text: str) -> Iterator[str]:
    """The grapheme clusters of `text`, by the fast segmenter that layout uses."""
    if text.isascii():
        return iter(text)
    from wcwidth import iter_graphemes

    return iter_graphemes(text)


@lru_cache(maxsize=8192)
def cluster_width(cluster: str, rule: WidthRule) -> int:
    from wcwidth import wcswidth, wcwidth

    if rule == "clusters":
        return min(2, max(0, wcswidth(cluster)))
    if rule == "joiners":
        if _is_regional_indicator(cluster[0]):
            return len(cluster)
        cluster = cluster.partition("\u200d")[0]
    return sum(2 if _is_skin_tone(char) else max(0, wcwidth(char)) for char in cluster)


def _is_regional_indicator(char: str) -> bool:
    return "\U0001f1e6" <= char <= "\U0001f1ff"


def _is_skin_tone(char: str) -> bool:
    return "\U0001f3fb" <= char <= "\U0001f3ff"
