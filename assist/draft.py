"""The text as the planner expects it to be, and the parts of it that the planner wrote."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import NamedTuple

from assist.blocks import SourceLine, read_lines
from assist.values import Context, EditPlan

MAX_PAIRS = 32


class Edit(NamedTuple):
    start: int
    end: int
    insert: str = ""


class Move(NamedTuple):
    """Records that a block moved, with the edit and the selection that take it back."""

    up: bool
    way_back: Edit
    marks: list[int]


@dataclass(eq=False)
class Pair:
    """Records a closer that we wrote. The opener ends at `body`; our text begins at `start`."""

    opener: str
    body: int
    closer: str
    start: int
    # What we wrote before the closer, such as the line break that ends a fence's body.
    padding: str = ""
    # Whether the closers of outer pairs are plain text inside this one.
    sealed: bool = False

    @property
    def end(self) -> int:
        return self.start + len(self.padding) + len(self.closer)

    @property
    def is_code(self) -> bool:
        return self.opener.startswith("`")

    @property
    def is_fence(self) -> bool:
        return self.opener.startswith("```")

    @property
    def is_math(self) -> bool:
        return self.opener in ("$", "$$", "\\(", "\\[")


@dataclass
class Offer:
    """Records a prefix that we wrote, text[line_start:end], so that a typed one can replace it.

    text[start:line_start] stands for `breaks` presses of the newline key.
    """

    start: int
    line_start: int
    end: int
    breaks: int = 1
    # It has been replaced: the line's prefix is the writer's own.
    declined: bool = False


@dataclass
class Completion:
    """Records a LaTeX name being completed, whose backslash is at `start`."""

    prefix: str
    is_environment: bool
    start: int
    # How many characters of the text follow all that Tab wrote.
    tail: int = 0
    # Which candidate Tab wrote.
    index: int = 0
    # The prefix left no real doubt about the name.
    is_clear: bool = False


@dataclass
class Stop:
    """Records a place in a snippet that Tab will go to, or has gone to last."""

    position: int
    # It is not visited, but gets what was typed at the stop before it.
    is_copy: bool = False
    # It is the snippet's end.
    is_last: bool = False
    is_entered: bool = False


class PlannedDraft:
    """Holds a copy of the text for the rules to edit. `plan` sums up their edits as one."""

    def __init__(self, text: str, cursor: int) -> None:
        self.text = text
        self.cursor = cursor
        # Outermost first, so the nearest closer is last.
        self.pairs: list[Pair] = []
        self.offer: Offer | None = None
        # The generated prefix that the writer replaced on this line.
        self.displaced = ""
        # The writer has typed out a prefix that we had written, and has taken none since.
        self.types_prefixes = False
        # The selection that the last key wrapped, with its delimiters.
        self.wrapped: tuple[int, int] | None = None
        # The selection that the last key, an `=`, replaced. Another `=` highlights it instead.
        self.replaced = ""
        # The moves of a block that the last keys made.
        self.moves: list[Move] = []
        # The name that the last key completed.
        self.completion: Completion | None = None
        # Where the run began: all that was typed since the last Tab or caret move.
        self.run_start = cursor
        # How many rows of a matrix we ended in it, and the edit that takes back the last.
        self.rows_in_run = 0
        self.row_end: Edit | None = None
        self.stops: list[Stop] = []
        self.begin(Context())

    @property
    def is_worth_keeping(self) -> bool:
        last_key = self.wrapped or self.replaced or self.moves or self.completion
        in_math = self.stops or self.rows_in_run
        return any((self.pairs, self.offer, last_key, in_math, self.displaced, self.types_prefixes))

    def copy(self) -> PlannedDraft:
        """Returns a draft on which a key can be tried out."""
        twin = copy(self)
        twin.pairs, twin.stops = [*map(copy, self.pairs)], [*map(copy, self.stops)]
        return twin

    def end_run(self) -> None:
        self.run_start, self.rows_in_run, self.row_end = self.cursor, 0, None

    def forget_last_key(self) -> None:
        self.wrapped = self.completion = None
        self.replaced, self.moves = "", []

    def begin(self, context: Context, selection_end: int | None = None) -> None:
        """Gets ready for a key. A selection runs from the caret to `selection_end`."""
        self.context = context
        # Positions that follow the edits. The first two are the selection's ends, or the caret.
        self.marks = [self.cursor, selection_end or self.cursor]
        # The start of a selection that is to outlast the key.
        self.anchor: int | None = None
        self._line: SourceLine | None = None
        self._same_head = self._same_tail = len(self.text)

    def plan(self, source: str, *, backward: bool = False) -> EditPlan:
        """Returns the one edit that turns `source`, the text at `begin`, into this text.

        `backward` puts the caret at the start of a selection that stays.
        """
        cursor, anchor = self.cursor, None if self.anchor == self.cursor else self.anchor
        if backward and anchor is not None:
            cursor, anchor = anchor, cursor
        start, end = self._same_head, len(source) - self._same_tail
        insert = self.text[start : len(self.text) - self._same_tail]
        if end < start or source[start:end] == insert:
            return EditPlan(cursor, cursor, "", cursor, anchor)
        return EditPlan(start, end, insert, cursor, anchor)

    @property
    def line(self) -> SourceLine:
        """The caret's line."""
        if not (self._line and self._line.start <= self.cursor <= self._line.end):
            lines = read_lines(self.text, self.context)
            self._line = next(line for line in lines if self.cursor <= line.end)
        return self._line

    def before(self, length: int) -> str:
        return self.text[max(0, self.cursor - length) : self.cursor]

    def after(self, length: int) -> str:
        return self.text[self.cursor : self.cursor + length]

    def closers_ahead(self) -> list[Pair]:
        """Returns the pairs whose closers follow the caret with nothing between, nearest first."""
        found, position = [], self.cursor
        for pair in reversed(self.pairs):
            if pair.start > position:
                break
            found.append(pair)
            position = pair.end
        return found

    def insert(self, text: str) -> None:
        cursor = self.cursor
        self.apply([Edit(cursor, cursor, text)])
        self.cursor = cursor + len(text)

    def delete(self, start: int, end: int) -> None:
        self.apply([Edit(start, end)])

    def open_pair(
        self, opener: str, closer: str, *, body: int | None = None, padding: str = ""
    ) -> Pair:
        """Writes `closer` after the caret, and remembers that it is ours."""
        cursor = self.cursor
        self.insert(padding + closer)
        self.cursor = cursor
        pair = Pair(opener, cursor if body is None else body, closer, cursor, padding)
        self.pairs = [*self.pairs, pair][-MAX_PAIRS:]
        return pair

    def put_caret(self, cursor: int) -> None:
        """Moves the caret away from what is being typed, so that no closer stays ours."""
        self.cursor, self.pairs = cursor, []

    def take_back(self, pairs: Iterable[Pair]) -> None:
        self.apply(Edit(pair.start, pair.end) for pair in pairs)

    def move(self, cursor: int) -> None:
        """Moves the caret. A closer that it passes is no longer ours."""
        self.cursor = cursor
        self.pairs = [pair for pair in self.pairs if pair.end > cursor]

    def apply(self, edits: Iterable[Edit]) -> None:
        """Makes edits that do not overlap. A pair whose opener or closer they touch is dropped."""
        ordered = sorted(edits)
        if not ordered:
            return
        pieces, position = [], 0
        for start, end, insert in ordered:
            pieces += [self.text[position:start], insert]
            position = end
        self._same_head = min(self._same_head, ordered[0].start)
        self._same_tail = min(self._same_tail, len(self.text) - position)
        self.text = "".join([*pieces, self.text[position:]])
        self._line = None
        for edit in reversed(ordered):
            self._follow(edit)

    def _follow(self, edit: Edit) -> None:
        def moved(position: int, *, pushed: bool = False) -> int:
            """`pushed` says whether text inserted exactly there goes in front of it."""
            if position < edit.start or (
                position == edit.start and not (pushed and edit.start == edit.end)
            ):
                return position
            return max(position, edit.end) + len(edit.insert) - (edit.end - edit.start)

        def touches(start: int, end: int) -> bool:
            return edit.start < end and start < edit.end

        self.pairs = [
            pair
            for pair in self.pairs
            if not touches(pair.start, pair.end)
            and not touches(pair.body - len(pair.opener), pair.body)
        ]
        for pair in self.pairs:
            pair.body, pair.start = moved(pair.body), moved(pair.start, pushed=True)
        if self.offer and edit.start < self.offer.end:
            self.offer = None
        if self.row_end and edit.start < self.row_end.end:
            self.row_end = None
        for stop in self.stops:
            stop.position = moved(stop.position, pushed=not stop.is_entered)
        self.run_start = moved(self.run_start)
        self.cursor = moved(self.cursor, pushed=True)
        self.marks = [moved(mark, pushed=True) for mark in self.marks]
        if self.context.start > edit.start:
            self.context = replace(self.context, start=moved(self.context.start))
