"""How a terminal measures text."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, get_args
from unicodedata import category

from richinput.text.patterns import lazy_pattern

# "clusters": a grapheme cluster is one or two cells (mode 2027, kitty from 0.42).
# "narrow-selectors": the same, but U+FE0F widens nothing (WezTerm, iTerm2's alternate screen).
# "code-points": each code point has its own width.
# "joiners": by code point, except that whatever follows a zero-width joiner is free (tmux 3.3).
# "unjoined": each emoji is two cells, but a joiner joins nothing (earlier kitty).
# "tmux-3.4" and "tmux-3.6": see `_width_in_tmux`.
WidthRule = Literal[
    "clusters", "narrow-selectors", "code-points", "joiners", "unjoined", "tmux-3.4", "tmux-3.6"
]

# Latin, Greek, Cyrillic, punctuation, boxes and math's signs: one cell and one cluster each.
_NOT_NARROW = lazy_pattern(
    "[^ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u1d00-\u1dbf\u1e00-\u1eff\u2010-\u2027\u202f-\u205e"
    "\u2070-\u209c\u2100-\u214f\u2190-\u230b\u2320\u2321\u239b-\u23b7\u2500-\u25fc\u2605\u2610"
    "\u2611\u2713\u2717\u27c0-\u27ff\u2900-\u2aff\u2c7c\U0001d400-\U0001d7ff]"
)
_FLAG_HALF = lazy_pattern("[\U0001f1e6-\U0001f1ff]")
_SKIN_TONE = lazy_pattern("[\U0001f3fb-\U0001f3ff]")
_EMOJI_PART = lazy_pattern("[\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff]")
# tmux makes these narrow emoji wide, since they can take a skin tone.
_WIDE_IN_TMUX = lazy_pattern(
    "[\u261d\u26f9\u270c\u270d\U0001f3cb\U0001f3cc\U0001f574\U0001f575\U0001f590]"
)
# For each version, as measured: the cells that a skin tone joins, and the bytes that a cell holds.
_TMUX_CELLS = {
    "tmux-3.4": (lazy_pattern("[^\0-\x7f]"), 21),
    "tmux-3.6": (
        lazy_pattern(
            "[\U0001f44b-\U0001f450\U0001f466-\U0001f469\U0001f46e\U0001f470-\U0001f478\U0001f47c"
            "\U0001f481-\U0001f483\U0001f485-\U0001f487\U0001f4aa\U0001f575\U0001f57a\U0001f590"
            "\U0001f595\U0001f596\U0001f645-\U0001f647\U0001f64b-\U0001f64f\U0001f6b4-\U0001f6b6"
            "\U0001f926\U0001f937-\U0001f939\U0001f93d\U0001f93e\U0001f9b5\U0001f9b6\U0001f9b8"
            "\U0001f9b9\U0001f9cd-\U0001f9cf\U0001f9d1-\U0001f9df]"
        ),
        32,
    ),
}


class Metrics(NamedTuple):
    """A terminal's rule for the widths of clusters, and the size of its cells in pixels.

    These can be learned after the first frame, so they are part of every layout cache key.
    """

    # A function gives a cluster's width, for a toolkit that measures text itself.
    width_rule: WidthRule | Callable[[str], int] = "code-points"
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
def cluster_width(cluster: str, rule: WidthRule | Callable[[str], int]) -> int:
    from wcwidth import wcswidth, wcwidth

    if callable(rule):
        return rule(cluster)
    if rule == "clusters":
        return min(2, max(0, wcswidth(cluster)))
    if rule == "unjoined":
        return sum(
            cluster_width(part, "clusters")
            if _EMOJI_PART.search(part)
            else sum(max(0, wcwidth(char)) for char in part)
            for part in cluster.split("\u200d")
        )
    if rule == "narrow-selectors":
        return min(2, cluster_width(cluster, "code-points"))
    if rule == "code-points":
        return sum(
            2 if _SKIN_TONE.match(char) else 1 if category(char) == "Mc" else max(0, wcwidth(char))
            for char in cluster
        )
    if _FLAG_HALF.match(cluster):
        return len(cluster)
    if rule == "joiners":
        return cluster_width(cluster.partition("\u200d")[0], "code-points")
    return _width_in_tmux(cluster, *_TMUX_CELLS[rule])


def _width_in_tmux(cluster: str, takes_skin_tone: re.Pattern[str], cell_bytes: int) -> int:
    """From 3.4, tmux adds a mark, a skin tone or what follows a joiner to the cell before it.

    U+FE0F and a skin tone make that cell wide. What does not fit in it starts a new cell.
    """
    widths, cell = [0], ""
    for char in cluster:
        width = 2 if _WIDE_IN_TMUX.match(char) else cluster_width(char, "code-points")
        widens = char == "\ufe0f" or (_SKIN_TONE.match(char) and takes_skin_tone.match(cell))
        joins = cell and (widens or not width or cell.endswith("\u200d"))
        if joins and len((cell + char).encode(errors="replace")) <= cell_bytes:
            cell += char
            widths[-1] = 2 if widens else widths[-1]
        elif width:
            cell = char
            widths.append(width)
    return sum(widths)
