"""The back end for an ordinary terminal, which can only print a row once or draw it again."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.lines.model import Row, Span
from richinput.lines.spans import width_of
from richinput.lines.wrap import lay_out, wrap
from richinput.transcript.context import DrawContext
from richinput.transcript.operations import Append, Block, Operation, Settle

_MORE_ABOVE = Row((Span("⋮", "label"),))


class Scrollback:
    def __init__(self) -> None:
        self.blocks: dict[int, Block] = {}

    def apply(self, operation: Operation) -> None:
        if isinstance(operation, Append):
            self.blocks[operation.block] = Block()
        self.blocks[operation.block].apply(operation)

    def hand_over(self) -> list[Operation]:
        """Give up the blocks, none of them printed yet, as operations for another back end."""
        operations: list[Operation] = []
        for number, block in self.blocks.items():
            operations.append(Append(number, tuple(block.lines), block.sealed))
            operations += [] if block.sealed else [Settle(number, block.settled)]
        self.blocks = {}
        return operations

    def take_settled(self, context: DrawContext) -> list[Row]:
        """Removes and returns the rows that can no longer change or have others put before them."""
        rows: list[Row] = []
        for number, block in list(self.blocks.items()):
            rows += lay_out(block.take_settled(), context.width, context.metrics)
            if not block.sealed:
                break
            del self.blocks[number]
        return rows

    def tail(self, context: DrawContext, columns: int, least: int = 0) -> list[Row]:
        """Gives the last rows that may still change: at least `least`, if there is room.

        A narrowed terminal folds long rows, and what that pushes off its top can never be erased.
        So they are no more than would still fit if the screen lost half of its `columns`.
        """
        rows: list[Row] = []
        folded = 0
        for row in self._from_the_end(context):
            folded += 1 + (width_of(row.spans, context.metrics) > columns // 2)
            if folded > context.rows and len(rows) >= min(max(1, least), context.rows):
                if len(rows) > max(2, least):
                    rows[-1] = _MORE_ABOVE
                break
            rows.append(row)
        return rows[::-1]

    def _from_the_end(self, context: DrawContext) -> Iterator[Row]:
        for block in reversed(self.blocks.values()):
            for line in reversed(block.lines):
                yield from reversed(wrap(line, context.width, context.metrics))
