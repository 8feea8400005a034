"""A transcript is a list of blocks of lines. These are the changes that a back end is told of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from richinput.lines.edits import LineEdit, smallest_edit
from richinput.lines.model import Line


class Append(NamedTuple):
    block: int
    lines: tuple[Line, ...]
    sealed: bool = False


class Amend(NamedTuple):
    """Extends the block, replaces its suffix or updates it, as `edit.kind` says."""

    block: int
    edit: LineEdit


class Settle(NamedTuple):
    """A promise that the block's first `lines` lines will not change."""

    block: int
    lines: int


class Seal(NamedTuple):
    block: int


Operation = Append | Amend | Settle | Seal


@dataclass
class Block:
    """A back end's copy of a block, from line `first` on."""

    lines: list[Line] = field(default_factory=list)
    first: int = 0
    settled: int = 0
    sealed: bool = False

    def apply(self, operation: Operation) -> None:
        match operation:
            case Append(lines=lines, sealed=sealed):
                self.lines, self.sealed = list(lines), sealed
            case Amend(edit=edit):
                # The edit may start at the end of a line that was taken.
                taken = max(0, self.first - edit.line)
                self.lines[edit.line + taken - self.first :] = edit.lines[taken:]
            case Settle(lines=count):
                self.settled = count
            case Seal():
                self.sealed = True

    def take(self, end: int) -> list[Line]:
        """Remove and return the lines before line `end`."""
        count = max(0, end - self.first)
        taken, self.lines[:count] = self.lines[:count], []
        self.first += count
        return taken

    def take_settled(self) -> list[Line]:
        return self.take(self.first + len(self.lines) if self.sealed else self.settled)


class BlockWriter:
    """Turns a block's successive contents into operations. It forgets settled lines."""

    def __init__(self, number: int) -> None:
        self._number = number
        self._appended = False
        self._settled = 0
        # The last settled line, if any: an edit starts at the end of what it keeps.
        self._anchor: list[Line] = []
        self._tail: Sequence[Line] = ()

    def show(self, settled: Sequence[Line], tail: Sequence[Line], seal: bool) -> list[Operation]:
        """Replace the previous tail by newly `settled` lines and a new `tail`."""
        operations: list[Operation] = []
        if not self._appended:
            self._appended = True
            operations.append(Append(self._number, (*settled, *tail), seal))
            if seal:
                return operations
        elif edit := smallest_edit([*self._anchor, *self._tail], [*self._anchor, *settled, *tail]):
            forgotten = self._settled - len(self._anchor)
            operations.append(Amend(self._number, edit._replace(line=forgotten + edit.line)))
        self._tail = tail
        if seal:
            operations.append(Seal(self._number))
        elif settled:
            self._settled += len(settled)
            self._anchor = [settled[-1]]
            operations.append(Settle(self._number, self._settled))
        return operations
