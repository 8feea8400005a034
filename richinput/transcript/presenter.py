"""Turns a conversation into rows to print and rows to redraw, or into block protocol messages."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from richinput.config.options import is_accessible
from richinput.lines.model import Row, Span
from richinput.lines.operations import Append, Block, Operation, Settle
from richinput.lines.spans import width_of, without_trailing_blanks
from richinput.lines.theme import Theme
from richinput.lines.wrap import lay_out, printed_height, wrap
from richinput.rendering.pictures import Picture, PictureRequest
from richinput.terminal.ansi import encode
from richinput.terminal.blocks import BlockClient
from richinput.terminal.capabilities import Capabilities
from richinput.transcript.conversation import Conversation
from richinput.transcript.flow import DrawContext
from richinput.transcript.question_marks import disarmed, disarmed_operation, quoted_if_spoken

if TYPE_CHECKING:
    from richinput.pictures.lookup import Pictures

# Gives the rows that stand under the entries, in no more than the context's.
Status = Callable[[DrawContext], list[Row]]

_MARK_ROLES, _PLAIN_MARKS = ("user", "tool"), str.maketrans("▌●│└", ">*  ")


class Destination(NamedTuple):
    """The terminal or pipe that a frame is drawn for."""

    capabilities: Capabilities
    theme: Theme | None  # None gives plain text.
    columns: int
    rows: int
    width: int
    room: int  # Rows for the tail and the status. With 0, only final rows are shown.
    expand_key: str = ""


class Update(NamedTuple):
    printed: list[str]  # Encoded rows, for scrollback.
    live: list[Row]  # To be drawn again at the next frame.
    messages: str = ""  # Of the block protocol. They add rows at the cursor, as printing does.
    height: int | None = 0  # Of `printed`, or None if the terminal wraps some of it.


class Presenter:
    """Makes each frame's update. Another thread calls `on_picture` when a picture is ready."""

    def __init__(
        self,
        conversation: Conversation,
        on_picture: Callable[[], None],
        directory: str | None = None,
    ) -> None:
        self.has_questions = False  # If so, no entry may pass for one.
        self._outbox: list[str] = []
        self.client = BlockClient(self._outbox.append)
        self._conversation = conversation
        self._scrollback = Scrollback()
        self._on_picture, self._directory = on_picture, directory
        self._pictures: Pictures | None = None

    @property
    def is_idle(self) -> bool:
        return self._conversation.is_idle and not self._scrollback.blocks

    @property
    def lacks_pictures(self) -> bool:
        return bool(self._pictures and self._pictures.waiting)

    def update(self, destination: Destination, status: Status | None) -> Update:
        conversation = self._conversation
        self.client.expire(conversation.clock())
        protocol = self.client.state
        context = DrawContext(
            destination.width,
            max(1, destination.room - 1),
            destination.theme or Theme(depth=1),
            destination.capabilities.metrics,
            conversation.clock(),
            destination.expand_key,
        )
        status_rows = status(context) if status and destination.room else []
        room = max(0, destination.room - len(status_rows) - bool(status_rows))
        context = context._replace(rows=room or min(1, destination.room))
        self._begin_pictures(destination)
        graphics = (
            conversation.config.graphics != "off" and destination.capabilities.graphics_allowed
        )
        if graphics and destination.room and protocol in ("new", "off"):
            look_up = partial(self._look_up, destination)
            context = context._replace(pictures=look_up, lacks_pictures=lambda: self.lacks_pictures)
        self._route(conversation.draw(context), context)
        if pictures := self._pictures:
            pictures.end()

        # Until the terminal has answered, everything stays live and so can still go either way.
        settled = [] if protocol == "asking" else self._scrollback.take_settled(context)
        if is_accessible(conversation.config):
            settled = [*map(_unboxed, settled)]
            if self.has_questions:
                quoted = (quoted_if_spoken(row, context.width, context.metrics) for row in settled)
                settled = [row for rows in quoted for row in rows]
        printed = encoded(self._guarded(settled, context), destination.theme)
        if pictures and printed:
            printed = pictures.printable("\n".join(printed)).split("\n")
        if pictures and conversation.is_idle:
            pictures.keep_images()
        height = conversation.thinking_height
        tail = self._scrollback.tail(context._replace(rows=room), destination.columns, height)
        live = self._guarded(tail, context)
        if status_rows:
            ends_in_gap = not (live[-1].text or height) if live else conversation.is_blank
            is_full = len(status_rows) == destination.room
            live += status_rows if ends_in_gap or is_full else [Row(()), *status_rows]
        printed_rows = printed_height(settled, destination.columns, context.metrics)
        return Update(printed, live, self._take_messages(), printed_rows)

    def offer_blocks(self) -> None:
        """Ask for the block protocol, once, at a time when no block is partly printed."""
        blocks = self._scrollback.blocks.values()
        if self.client.state == "new" and not any(block.first for block in blocks):
            self.client.ask(self._conversation.clock())

    def close(self) -> str:
        """Returns what the terminal still needs to be sent."""
        self.client.close()
        return self._take_messages() + (self._pictures.close() if self._pictures else "")

    def _look_up(self, destination: Destination, request: PictureRequest) -> Picture | None:
        if self._pictures is None:
            from richinput.pictures.lookup import Pictures  # Most replies ask for none.

            self._pictures = Pictures(on_ready=self._on_picture, base=self._directory)
            self._begin_pictures(destination)
        return self._pictures(request)

    def _begin_pictures(self, destination: Destination) -> None:
        if self._pictures:
            config = self._conversation.config
            self._pictures.begin_printing(destination.capabilities, config, destination.rows)

    def _guarded(self, rows: list[Row], context: DrawContext) -> list[Row]:
        return [disarmed(row, context.metrics) for row in rows] if self.has_questions else rows

    def _take_messages(self) -> str:
        messages = "".join(self._outbox)
        self._outbox.clear()
        return messages

    def _route(self, operations: list[Operation], context: DrawContext) -> None:
        client, scrollback = self.client, self._scrollback
        if client.state == "open":
            for operation in scrollback.hand_over() + operations:
                client.apply(disarmed_operation(operation), context.theme, context.width)
        else:
            scrollback.blocks |= client.take_unfinished()
            for operation in operations:
                scrollback.apply(operation)


def _unboxed(row: Row) -> Row:
    """Puts plain signs in place of the marks that start a message's or a tool's row."""
    spans = (
        span._replace(text=span.text.translate(_PLAIN_MARKS)) if span.role in _MARK_ROLES else span
        for span in row.spans
    )
    return row._replace(spans=tuple(spans))


def encoded(rows: Iterable[Row], theme: Theme | None) -> list[str]:
    if theme is None:
        return [row.text if row.is_exact else row.text.rstrip(" ") for row in rows]
    return encode([trimmed(row, theme).spans for row in rows], theme)


def trimmed(row: Row, theme: Theme) -> Row:
    """Without the blanks at its end, unless they are coloured or are code's own."""
    if row.is_exact or (row.spans and theme.look(row.spans[-1].role).background is not None):
        return row
    return Row(without_trailing_blanks(row.spans))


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
            rows += lay_out(block.take_settled(), context.width, context.metrics, exact=True)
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
