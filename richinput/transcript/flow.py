"""Markdown that is still arriving, as settled lines and an open tail."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Iterable

from richinput.config.options import Config
from richinput.faults import contained
from richinput.lines.model import Item, Line, Span
from richinput.lines.wrap import lay_out
from richinput.rendering.chunks import chunk_items, plain_lines
from richinput.rendering.options import Options
from richinput.syntax.blocks import leaves_of
from richinput.syntax.chunk import Chunk, references_in
from richinput.transcript.arrivals import Arrivals
from richinput.transcript.context import DrawContext, Drawn

FRAME_BUDGET = 8192  # Characters settled in one frame. More wait for the next, which comes at once.

_Item = list[Line]  # One of the renderer's items: a line, or a figure's rows.


class Flow:
    """Renders Markdown as it arrives. Its settled lines add up to those of the whole text.

    Only settled lines get pictures, and they stay in the tail, as text, until those are ready.
    """

    def __init__(self, config: Config, arrivals: Arrivals | None = None) -> None:
        self.behind = False  # Another frame is due, though no more text has come.
        self.open_size = 0  # Characters that each frame has to parse again.
        self.has_settled = False  # Some lines are final, and may have been printed.
        self._config = config
        self._arrivals = arrivals or Arrivals()
        self._early = 0  # Items settled ahead of the chunk that they are in.
        self._drawn_for: object = None
        self._tail: list[Line] = []

    def add(self, text: str) -> None:
        self._arrivals.add(text)
        self._drawn_for = None

    @property
    def has_text(self) -> bool:
        return self._arrivals.has_text

    def split(self) -> Flow | None:
        """Prepares to finish here. Returns a flow to go on with, if a block would be broken."""
        self._drawn_for = None
        rest = self._arrivals.split()
        return Flow(self._config, rest) if rest else None

    def finish(self) -> None:
        self._arrivals.finished = True
        self._drawn_for = None

    def draw(self, context: DrawContext) -> Drawn:
        arrivals = self._arrivals
        if self._drawn_for == (context.width, context.metrics) and not self.behind:
            return Drawn([], self._tail)
        arrivals.scan(FRAME_BUDGET)
        final = [] if arrivals.may_define_reference else _leading(arrivals.final, FRAME_BUDGET)
        self.behind = arrivals.behind or len(final) < len(arrivals.final)
        still_open = [] if self.behind else arrivals.open
        self.open_size = sum(len(chunk.source) for chunk in still_open)

        text_only = context.without_pictures()
        items = self._items(final, context)
        used = ready = len(items)
        unfinished = _unfinished_fence_items(still_open[0]) if still_open else 0
        if unfinished:
            items += self._items(still_open[:1], context)
            ready = len(items) - unfinished
        items += self._items(still_open[bool(unfinished) :], text_only)

        self._drawn_for = context.width, context.metrics
        if context.lacks_pictures():
            items, final, used, ready = self._items(final + still_open, text_only), [], 0, 0
            self._drawn_for, self.behind = None, False
        for _ in final:
            arrivals.final.popleft()
        ready = max(ready, self._early)
        settled = _lines(items[self._early : ready])
        self.has_settled |= bool(settled)
        self._early, self._tail = ready - used, _lines(items[ready:])
        if arrivals.long_line:
            self._tail.append(Line((Span(arrivals.long_line),)))
        done = arrivals.finished and not (arrivals.final or arrivals.behind)
        return Drawn(settled, self._tail, done)

    def _items(self, chunks: Iterable[Chunk], context: DrawContext) -> list[_Item]:
        references = ChainMap(self._arrivals.references, references_in(self._arrivals.open))
        options = Options(self._config, references, context.pictures, context.width)
        return [item for chunk in chunks for item in _chunk_items(chunk, options, context)]


def _chunk_items(chunk: Chunk, options: Options, context: DrawContext) -> list[_Item]:
    """Never raises: a fault costs this chunk its preview."""
    with contained("rendering a block"):
        return [_as_lines(item, context) for item in chunk_items(chunk, options)]
    return [[line] for line in plain_lines(chunk.source)]


def _as_lines(item: Item, context: DrawContext) -> _Item:
    if isinstance(item, Line):
        return [item]
    return [Line(row.spans, wrap="char") for row in lay_out([item], context.width, context.metrics)]


def _lines(items: Iterable[_Item]) -> list[Line]:
    return [line for item in items for line in item]


def _leading(chunks: Iterable[Chunk], budget: int) -> list[Chunk]:
    taken = []
    for chunk in chunks:
        if budget <= 0:
            break
        taken.append(chunk)
        budget -= len(chunk.source)
    return taken


def _unfinished_fence_items(chunk: Chunk) -> int:
    """If an open chunk ends in a fence, all but this many of its items are final. Otherwise 0."""
    if chunk.oversized or chunk.kind not in ("fence", "item", "quote"):
        return 0
    fence = leaves_of(chunk)[-1]
    if fence.kind != "fence" or fence.language in ("math", "mermaid") or fence.loose_from:
        return 0
    if "|" in fence.info:  # The next line could make its opener a table's header.
        return 0
    has_open_line = not (fence.closed or chunk.source.endswith("\n"))
    if has_open_line and len(fence.lines) == 1:
        return 0
    return 1 + has_open_line  # The frame's bottom, and the line being written.
