"""Has a window paint each grapheme cluster as one cell.

A window paints a fragment by iterating over it, and measures a cell by summing over its code
points. The two `str` subclasses here make both come out right for clusters.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.utils import get_cwidth

from richinput.text.metrics import Metrics, cluster_width, clusters, is_narrow


class _Sized(str):
    """A cluster that measures `width`. It equals no plain string, so it spoils no shared cache."""

    width: int

    def __iter__(self) -> Iterator[str]:
        return iter(" " * self.width)

    def __len__(self) -> int:
        return max(2, super().__len__())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Sized) and self.width == other.width and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return super().__hash__() ^ (self.width + 1)


class _Clusters(str):
    cells: list[str]

    def __iter__(self) -> Iterator[str]:
        return iter(self.cells)


def in_whole_clusters(text: str, metrics: Metrics) -> str:
    """Text for a fragment, which a window paints a cluster at a time, at the terminal's widths."""
    if is_narrow(text):
        return text
    painted = _Clusters(text)
    painted.cells = []
    for width, run in groupby(clusters(text), lambda each: cluster_width(each, metrics.width_rule)):
        # One by one, what has no width would be joined to the cell before in quadratic time.
        painted.cells += [_cell(each, width) for each in (run if width else ["".join(run)])]
    return painted


def _cell(cluster: str, width: int) -> str:
    if get_cwidth(cluster) == width:
        return cluster
    cell = _Sized(cluster)
    cell.width = width
    return cell


def is_escape(style: str) -> bool:
    """Whether a fragment of this style is an escape sequence, which is written out as it is."""
    return "[ZeroWidthEscape]" in style


def index_at_column(fragments: StyleAndTextTuples, column: int) -> int:
    """Turns a screen column into the `x` of a cursor or mouse event, which counts clusters."""
    index = 0
    for width in _widths(fragments):
        if column <= 0 and width:
            break
        column -= width
        index += 1
    return index


def column_at_index(fragments: StyleAndTextTuples, index: int) -> int:
    return sum(width for width, _ in zip(_widths(fragments), range(index), strict=False))


def _widths(fragments: StyleAndTextTuples) -> Iterator[int]:
    for style, text, *_ in fragments:
        if not is_escape(style):
            yield from map(get_cwidth, text)
