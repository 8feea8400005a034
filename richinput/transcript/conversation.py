"""Holds a transcript's entries until they are fully drawn, and turns them into block operations."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import count
from threading import RLock
from typing import Protocol

from richinput.config.options import Config, require_config
from richinput.lines.edits import length
from richinput.lines.model import Line
from richinput.transcript.context import DrawContext, Drawn
from richinput.transcript.operations import BlockWriter, Operation
from richinput.transcript.rules import ThinkingRule
from richinput.transcript.thinking import Thinking

FRAME_SECONDS = 1 / 24
_SLOWEST_FRAME_SECONDS = 0.25
_OPEN_SIZE_AT_FULL_RATE = 2048


class Entry(Protocol):
    @property
    def behind(self) -> bool:
        """Whether it has more to draw than the last frame had time for."""

    @property
    def open_size(self) -> int:
        """The number of characters that each frame has to parse again."""

    def draw(self, context: DrawContext) -> Drawn: ...


@dataclass
class _Open:
    entry: Entry
    writer: BlockWriter
    is_new: bool = True


class Conversation:
    """`add` only queues an entry, and `draw` does the rendering. Callers of both hold `lock`."""

    def __init__(
        self, config: Config, clock: Callable[[], float], rules: Iterable[ThinkingRule] = ()
    ) -> None:
        self.config, self.clock, self.rules = require_config(config), clock, tuple(rules)
        for rule in self.rules:
            if not isinstance(rule, ThinkingRule):
                raise TypeError(f"each of the rules must be a ThinkingRule, not {rule!r}")
        self.lock = RLock()
        self.shows_all_thinking = False  # The reader's choice, which lasts across replies.
        self.last_thoughts: list[Thinking] = []  # Of the last reply that had any.
        self.is_blank = True  # Nothing has been drawn yet.
        self._open: list[_Open] = []
        self._numbers = count(1)
        self._ends_in_gap = False

    def add(self, entry: Entry) -> None:
        self._open.append(_Open(entry, BlockWriter(next(self._numbers))))

    @property
    def is_idle(self) -> bool:
        return not self._open

    @property
    def is_behind(self) -> bool:
        return any(item.entry.behind for item in self._open)

    @property
    def frame_seconds(self) -> float:
        """The least time between frames. A large open block is drawn less often."""
        size = sum(item.entry.open_size for item in self._open)
        return min(_SLOWEST_FRAME_SECONDS, FRAME_SECONDS * max(1, size / _OPEN_SIZE_AT_FULL_RATE))

    @property
    def thinking_height(self) -> int:
        return sum(item.entry.height for item in self._open if isinstance(item.entry, Thinking))

    def next_frame(self) -> float | None:
        """Seconds until a frame is due even if nothing more arrives."""
        if self.is_behind:
            return 0.0
        timers = [item.entry.timer for item in self._open if isinstance(item.entry, Thinking)]
        ticks = [timer.next_tick for timer in timers if timer.running]
        return max(0.0, min(ticks) - self.clock()) if ticks else None

    def draw(self, context: DrawContext) -> list[Operation]:
        operations: list[Operation] = []
        still_open: list[_Open] = []
        context = context._replace(shows_all_thinking=self.shows_all_thinking)
        for item in self._open:
            # Pictures are for rows that are printed now, which those behind an open entry are not.
            settled, tail, done = item.entry.draw(
                context.without_pictures() if still_open else context
            )
            if item.is_new and not (self.is_blank or self._ends_in_gap):
                settled = [Line(()), *settled]
            if lines := tail or settled:
                self._ends_in_gap = length(lines[-1]) == 0
            item.is_new = self.is_blank = False
            operations += item.writer.show(settled, tail, done)
            if not done:
                still_open.append(item)
        self._open = still_open
        return operations
