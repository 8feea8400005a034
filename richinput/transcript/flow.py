"""Markdown that is still arriving, as settled lines and an open tail."""

from __future__ import annotations

import sys
from collections import ChainMap, deque
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import NamedTuple

from assist.lookahead import holds_markdown
from richinput.config.options import Config
from richinput.faults import contained
from richinput.lines.model import Item, Line, Span
from richinput.lines.theme import Theme
from richinput.lines.wrap import lay_out
from richinput.rendering.chunks import chunk_items, plain_lines
from richinput.rendering.options import Options, printed_medium
from richinput.rendering.pictures import Picture, PictureLookup, PictureRequest
from richinput.syntax.chunk import MAX_LINE_LENGTH, Chunk, Reference, references_in
from richinput.syntax.prologue import prologue_at
from richinput.syntax.scanner import next_chunk
from richinput.text.controls import unify_line_breaks
from richinput.text.metrics import UNICODE_METRICS, Metrics


def no_pictures(request: PictureRequest) -> Picture | None:
    """Leaves every text form standing, in the same number of items as a real lookup gives."""
    return None


class DrawContext(NamedTuple):
    """The size, colours and time that one frame is drawn for."""

    width: int = 80
    rows: int = 24  # The height that all lines which may still change have to share.
    theme: Theme = Theme()
    metrics: Metrics = UNICODE_METRICS
    now: float = 0.0
    expand_key: str = ""  # Names the key that shows all thinking, if there is one.
    shows_all_thinking: bool = False
    pictures: PictureLookup = no_pictures
    lacks_pictures: Callable[[], bool] = lambda: False

    def without_pictures(self) -> DrawContext:
        return self._replace(pictures=no_pictures, lacks_pictures=lambda: False)


class Drawn(NamedTuple):
    """Lines that became final in this frame, then all those that may still change."""

    settled: list[Line]
    tail: list[Line]
    done: bool = False


_LONG_LINE_SHOWN = 4096


class Arrivals:
    """After `scan`, the text is the `final` chunks, the `open` ones, and perhaps a `long_line`.

    The reader removes final chunks once it has used them.
    """

    def __init__(self) -> None:
        self.final: deque[Chunk] = deque()
        self.open: list[Chunk] = []
        self.references: dict[str, Reference] = {}
        # The end of an unfinished line too long to parse. All of it waits in `_held`.
        self.long_line = ""
        self.finished = False
        self.behind = False  # The last scan stopped short.
        self._new: list[str] = []
        self._held: list[str] = []
        self._after_return = False
        self._text, self._start, self._prologue = "", 0, ""
        self._at_start = True

    def add(self, text: str) -> None:
        self._new.append(text)

    @property
    def has_text(self) -> bool:
        """Whether there is any that has not become final."""
        return bool(self._new or self._held) or self._start < len(self._text)

    @property
    def may_define_reference(self) -> bool:
        """Whether text that has arrived, but is not scanned yet, may hold a link definition."""
        return self.behind and self._text.find("]:", self._start) >= 0

    def scan(self, budget: int) -> None:
        """Cuts new text into chunks, and stops once about `budget` characters have become final."""
        self._take_new()
        text, start, prologue = self._text, self._start, self._prologue
        self.open, self.behind = [], False
        while start < len(text):
            if budget <= 0:
                self.behind = True
                break
            at_start = self._at_start and not self.open
            chunk, reach = next_chunk(text, start, prologue, at_start=at_start)
            start, prologue = start + len(chunk.source), chunk.next_prologue
            # One more line shows that a fence goes on, unless that depends on a later closer.
            if chunk.kind == chunk.cut_leaf == "fence" and not holds_markdown(chunk.leaves[0].info):
                reach = text.find("\n", start) + 1 or reach
            if self.open or not (self.finished or reach <= len(text)):
                self.open.append(chunk)
                continue
            self.final.append(chunk)
            for label, reference in references_in([chunk]).items():
                self.references.setdefault(label, reference)
            self._start, self._prologue, self._at_start = start, prologue, False
            budget -= len(chunk.source)

    def split(self) -> Arrivals | None:
        """Hands an unfinished fence, table or formula over to a new instance, which it returns.

        A fence or table is divided after its last whole line. What is drawn as one goes whole.
        """
        self.scan(sys.maxsize)
        chunk = self.open[-1] if self.open and not self._held else None
        if not chunk or chunk.oversized or chunk.kind == "gap":
            return None
        leaf = chunk.leaves[-1]
        if not (leaf.kind == "table" or (leaf.kind in ("fence", "math") and not leaf.closed)):
            return None
        line = chunk.source.count("\n")
        is_one_figure = leaf.kind == "math" or leaf.language in ("math", "mermaid")
        if is_one_figure or (leaf.kind == "table" and line < leaf.first_line + 3):
            line = max(0, leaf.first_line)
        rest = Arrivals()
        rest.references, rest._after_return = self.references, self._after_return
        rest._text = "\n".join(chunk.source.split("\n")[line:])
        rest._prologue, rest._at_start = prologue_at(leaf, line), False
        self._text = self._text.removesuffix(rest._text)
        return rest

    def finished_copy(self) -> Arrivals:
        other = copy(self)
        other.final, other.references = deque(self.final), dict(self.references)
        other._new, other._held, other.finished = [*self._new], [*self._held], True
        return other

    def _take_new(self) -> None:
        raw = "".join(self._new)
        self._new.clear()
        new = unify_line_breaks(raw.removeprefix("\n") if self._after_return else raw)
        if raw:
            self._after_return = raw.endswith("\r")
        if self._held and "\n" not in new and not self.finished:
            self._held.append(new)
            self.long_line += new
            if len(self.long_line) > 2 * _LONG_LINE_SHOWN:
                self.long_line = self.long_line[-_LONG_LINE_SHOWN:]
        elif new or self._held:
            text = "".join([self._text[self._start :], *self._held, new])
            self._held, self.long_line = [], ""
            last_line = text.rfind("\n") + 1
            if len(text) - last_line > MAX_LINE_LENGTH and not self.finished:
                self._held, self.long_line = [text[last_line:]], text[-_LONG_LINE_SHOWN:]
                text = text[:last_line]
            self._text, self._start = text, 0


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

    @property
    def references(self) -> Mapping[str, Reference]:
        """The link definitions so far, with those that more text may still change."""
        return ChainMap(self._arrivals.references, references_in(self._arrivals.open))

    def ending(self, context: DrawContext) -> list[Line]:
        """What the tail would settle as, if no more text came. More may still be added."""
        flow = Flow(self._config, self._arrivals.finished_copy())
        flow._early = self._early
        lines = flow.draw(context).settled
        while flow.behind:
            lines += flow.draw(context).settled
        return lines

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
        references, medium = self.references, printed_medium(self._config)
        options = Options(self._config, references, context.pictures, context.width, medium=medium)
        last = self._arrivals.open[-1] if self._arrivals.open else None
        items = []
        for chunk in chunks:
            own = options._replace(is_arriving=True) if chunk is last else options
            items += _chunk_items(chunk, own, context)
        return items


def _chunk_items(chunk: Chunk, options: Options, context: DrawContext) -> list[_Item]:
    """Never raises: a fault costs this chunk its preview."""
    with contained("rendering a block"):
        return [_as_lines(item, context) for item in chunk_items(chunk, options)]
    return [[line] for line in plain_lines(chunk.source)]


def _as_lines(item: Item, context: DrawContext) -> _Item:
    if isinstance(item, Line):
        return [item]
    rows = lay_out([item], context.width, context.metrics, exact=True)
    return [Line(row.spans, wrap="exact" if row.is_exact else "char") for row in rows]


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
    fence = chunk.leaves[-1]
    if fence.kind != "fence" or fence.language in ("math", "mermaid") or fence.loose_from:
        return 0
    if "|" in fence.info:  # The next line could make its opener a table's header.
        return 0
    has_open_line = not (fence.closed or chunk.source.endswith("\n"))
    if has_open_line and len(fence.lines) == 1:
        return 0
    return 1 + has_open_line  # The frame's bottom, and the line being written.
