"""Holds a transcript's entries until they are fully drawn, and turns them into block operations."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from threading import RLock
from typing import Protocol

from richinput.config.options import Config, require_config
from richinput.lines.edits import length
from richinput.lines.model import Line
from richinput.lines.operations import BlockWriter, Operation
from richinput.transcript.entries import PrintedText
from richinput.transcript.flow import DrawContext, Drawn
from richinput.transcript.program_output import ProgramOutput
from richinput.transcript.rules import ThinkingRule
from richinput.transcript.thinking import Thinking

FRAME_SECONDS = 1 / 24
_SLOWEST_FRAME_SECONDS = 0.25
_OPEN_SIZE_AT_FULL_RATE = 2048
_PAGES = 20


class Entry(Protocol):
    @property
    def behind(self) -> bool:
        """Whether it has more to draw than the last frame had time for."""

    @property
    def open_size(self) -> int:
        """The number of characters that each frame has to parse again."""

    def draw(self, context: DrawContext) -> Drawn: ...


class LongOutput(Protocol):
    def whole(self) -> Iterator[Line]: ...


# What the pager shows at one time: a reply's thinking, or a tool's output that was cut.
Page = list[Thinking] | LongOutput


@dataclass(eq=False, repr=False)
class _Open:
    entry: Entry
    number: int
    writer: BlockWriter
    needs_gap: bool
    gap: list[Line] | None = None  # It is printed with the first line, so not if there is none.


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
        self.pages: deque[Page] = deque(maxlen=_PAGES)
        self.last_tool: object = None  # The call whose heading more output could go on under.
        self.is_blank = True  # Nothing is on the screen.
        self._open: list[_Open] = []
        self._numbers = count(1)
        self._last_shown = 0  # The number of the lowest entry that has settled a line.
        self._ends_in_gap = True  # Whether that entry's last line is blank.
        self._ends_in_print = False
        self._stdout = ProgramOutput()
        self._printing: PrintedText | None = None

    def add(self, entry: Entry, *, joins: bool = False) -> None:
        """Queues an entry. A blank line parts it from the one before, unless it `joins` that."""
        self.finish_printing()
        number = next(self._numbers)
        self._open.append(_Open(entry, number, BlockWriter(number), needs_gap=not joins))
        self._ends_in_print = False
        if not joins:
            self.last_tool = None

    def replace(self, old: Entry, new: Entry) -> None:
        """Puts `new` in the place of an open entry that has settled no line."""
        for item in self._open:
            if item.entry is old:
                item.entry = new

    def add_printed(self, entry: Entry) -> None:
        """Queues something that the host printed. Such entries follow each other with no gap."""
        self.add(entry, joins=self._ends_in_print)
        self._ends_in_print = True

    def write(self, text: str) -> None:
        """Takes text from the host's standard output."""
        if not self._printing or self._printing.finished:
            entry = PrintedText(self._stdout)
            self.add(entry, joins=True)
            self._printing, self._ends_in_print = entry, True
        self._printing.write(text)

    def finish_printing(self) -> None:
        """Ends a line of standard output that is still open."""
        if self._printing:
            self._printing.finish()

    def keep_thoughts(self, thoughts: list[Thinking]) -> None:
        """Makes a reply's thinking the one that the pager has, in place of an earlier reply's."""
        if self.last_thoughts in self.pages:
            self.pages.remove(self.last_thoughts)
        self.last_thoughts = thoughts
        self.pages.append(thoughts)

    def keep_for_pager(self, output: LongOutput) -> None:
        if output not in self.pages:
            self.pages.append(output)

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
        has_tail = False
        context = context._replace(shows_all_thinking=self.shows_all_thinking)
        for item in self._open:
            # Pictures are for rows that are printed now, which those behind an open entry are not.
            settled, tail, done = item.entry.draw(
                context.without_pictures() if still_open else context
            )
            if item.gap is None:  # An entry that is still open may not end as it does now.
                has_gap = item.needs_gap and (still_open or not self._ends_in_gap)
                item.gap = [Line(())] if has_gap else []
            if settled:
                settled, item.gap = item.gap + settled, []
                if item.number >= self._last_shown:
                    self._last_shown, self._ends_in_gap = item.number, length(settled[-1]) == 0
            elif tail:
                tail = item.gap + tail
            has_tail = has_tail or bool(tail)
            operations += item.writer.show(settled, tail, done)
            if not done:
                still_open.append(item)
        self._open, self.is_blank = still_open, not (has_tail or self._last_shown)
        return operations
