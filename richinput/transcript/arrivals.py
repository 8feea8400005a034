"""Cuts text into the renderer's chunks as it arrives, keeping only what is not final."""

from __future__ import annotations

import sys
from collections import deque

from assist.lookahead import holds_markdown
from richinput.syntax.blocks import leaves_of
from richinput.syntax.chunk import MAX_LINE_LENGTH, Chunk, Reference, references_in
from richinput.syntax.prologue import prologue_at
from richinput.syntax.scanner import next_chunk
from richinput.text.controls import unify_line_breaks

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
        leaf = leaves_of(chunk)[-1]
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
