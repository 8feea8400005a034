"""`stream` and `stream_async`: print a reply as it arrives, with no prompt of their own."""

from __future__ import annotations

import os
import sys
import time
import warnings
from collections.abc import AsyncIterable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import copy_context
from threading import Event, Thread
from typing import Any, TextIO

from richinput.config.options import Config
from richinput.transcript.conversation import Conversation
from richinput.transcript.events import read_event
from richinput.transcript.rules import Origin, ThinkingRule
from richinput.transcript.running import Running
from richinput.transcript.turn import Turn
from richinput.ui.transcript.outlet import Outlet
from richinput.ui.transcript.presenter import Presenter
from richinput.ui.transcript.printer import Printer
from richinput.ui.transcript.resizing import POLL_SECONDS, SizeWatch
from richinput.ui.transcript.tty_modes import Mode


def stream(
    chunks: Iterable[object] | object,
    *,
    config: Config | None = None,
    width: int | None = None,
    color: bool | None = None,
    file: TextIO | None = None,
    directory: str | os.PathLike[str] | None = None,
    provider: str = "",
    model: str = "",
    level: str = "",
    rules: Iterable[ThinkingRule] = (),
) -> str:
    """Print Markdown chunks or a provider's events as they come, and return the answer's source.

    `chunks` may also be one text or one whole response. A terminal gets colours, pictures and the
    unfinished text at once; a pipe gets plain rows as they become final. `color` forces colour
    codes on, or every escape code off. Images are looked for in `directory`. An exception from
    `chunks` is raised again, after a label on the partial answer.
    """
    pieces = _pieces(chunks)
    conversation = Conversation(config or Config(), time.monotonic, rules)
    outlet = Outlet(file or sys.stdout, conversation.config, width, color, blocks_loop=True)
    painter = _Painter(conversation, Origin("", provider, model, level), outlet, directory)
    with painter.running():
        try:
            with painter.ending():
                for piece in pieces:
                    painter.feed(piece)
                    if not painter.caught_up.is_set():  # A source faster than the screen waits.
                        painter.caught_up.wait()
                    if painter.failure:
                        break
        finally:
            painter.join()  # A second Ctrl+C gives up on this.
    return painter.result()


async def stream_async(
    chunks: AsyncIterable[object] | Iterable[object] | object,
    *,
    config: Config | None = None,
    width: int | None = None,
    color: bool | None = None,
    file: TextIO | None = None,
    directory: str | os.PathLike[str] | None = None,
    provider: str = "",
    model: str = "",
    level: str = "",
    rules: Iterable[ThinkingRule] = (),
) -> str:
    """`stream`, for an asynchronous iterable. The event loop goes on running meanwhile."""
    import asyncio

    pieces = chunks if isinstance(chunks, AsyncIterable) else _asynchronous(_pieces(chunks))
    conversation = Conversation(config or Config(), time.monotonic, rules)
    outlet = Outlet(file or sys.stdout, conversation.config, width, color, blocks_loop=False)
    painter = _Painter(conversation, Origin("", provider, model, level), outlet, directory)
    with painter.running():
        try:
            with painter.ending():
                async for piece in pieces:
                    painter.feed(piece)
                    while not painter.caught_up.is_set():
                        await asyncio.sleep(0.001)
                    if painter.failure:
                        break
        finally:
            await asyncio.to_thread(painter.join)
    return painter.result()


def _pieces(chunks: Any) -> Iterator[object]:
    # An SDK's whole response is a pydantic model, which would iterate over its fields.
    is_model = hasattr(type(chunks), "model_fields")
    if is_model or isinstance(chunks, str | bytes | bytearray | Mapping):
        return iter([chunks])
    if isinstance(chunks, AsyncIterable) and not isinstance(chunks, Iterable):
        raise TypeError(f"{type(chunks).__name__} is asynchronous: use stream_async")
    return iter(
        [chunks] if not isinstance(chunks, Iterable) and any(read_event(chunks)) else chunks
    )


async def _asynchronous(pieces: Iterable[object]) -> AsyncIterable[object]:
    for piece in pieces:
        yield piece


class _Painter(Thread):
    """Draws while the caller waits for a chunk, so that chunks share frames yet none is late."""

    def __init__(
        self,
        conversation: Conversation,
        origin: Origin,
        outlet: Outlet,
        directory: str | os.PathLike[str] | None,
    ) -> None:
        super().__init__(
            target=copy_context().run, args=[self._paint], name="richinput-stream", daemon=True
        )
        self.caught_up = Event()
        self.caught_up.set()
        self.failure: Exception | None = None
        self._conversation, self._outlet = conversation, outlet
        self._turn = Turn(conversation, origin)
        self._running = Running(conversation)
        self._running.start(self._turn)
        self._wanted, self._hurry = Event(), Event()
        folder = os.fspath(directory) if directory else None
        self._presenter = Presenter(conversation, self._wanted.set, folder)
        self._printer = Printer(outlet.write, outlet.own_terminal)
        self._size = SizeWatch()
        self._abandoned = False

    @contextmanager
    def running(self) -> Iterator[None]:
        """Runs the thread. What it has not printed when the block ends is given up."""
        with self._printer.handling_ctrl_z(self._wanted.set):
            self.start()
            try:
                yield
            finally:
                self._abandoned = True
                self._wanted.set()
                self.join(1)

    @contextmanager
    def ending(self) -> Iterator[None]:
        """Ends the reply with the block, under a label if the block raises."""
        cause: BaseException | None = None
        try:
            yield
        except BaseException as error:
            cause = error
            raise
        finally:
            with self._conversation.lock:
                self._turn.end(cause if self._turn.has_begun else None)
            self._hurry.set()
            self._wanted.set()

    def feed(self, piece: object) -> None:
        with self._conversation.lock:
            self._turn.feed(piece)
        if not self._wanted.is_set():
            self._wanted.set()

    def result(self) -> str:
        if self.failure:
            raise self.failure
        if warning := self._turn.warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=3)
        return self._turn.source

    def _paint(self) -> None:
        try:
            while not (self._abandoned or self._is_over()):
                due = self._frame()
                if not self._is_over():
                    self._wanted.wait(due)
            self._outlet.write(self._presenter.close())
        except Exception as error:  # The caller's thread raises it.
            self.failure = error
            self._presenter.close()
        finally:
            if not self._outlet.prompt():
                self._printer.restore_modes()
            self.caught_up.set()

    def _is_over(self) -> bool:
        with self._conversation.lock:
            is_printed = self._presenter.is_idle and not self._printer.has_unsent_rows
            return self._turn.ended and is_printed and not self._printer.has_live_rows

    def _frame(self) -> float | None:
        """Draws a frame, and returns the seconds until the next is due even if nothing arrives."""
        conversation, turn, printer = self._conversation, self._turn, self._printer
        self._wanted.clear()
        prompt = self._outlet.prompt()
        destination = self._outlet.destination(is_shared=prompt is not None)
        is_resizing = self._size.is_moving(
            (destination.columns, destination.rows), conversation.clock()
        )
        if is_resizing and printer.has_live_rows:
            self.caught_up.set()
            time.sleep(POLL_SECONDS)
            return 0
        with conversation.lock:
            has_status = turn.thoughts and not turn.ended
            status = self._running.status_rows if has_status else None
            update = self._presenter.update(destination, status)
            is_behind, pause = conversation.is_behind, conversation.frame_seconds
            is_under_way = turn.is_mid_message and destination.room
            self.caught_up.clear()
        if prompt:
            printer.print_above(prompt, update)
        else:
            printer.paint(update, destination, Mode.NO_ECHO if is_under_way else Mode.USUAL)
        if not is_behind:
            self.caught_up.set()
            self._hurry.wait(pause)
        with conversation.lock:
            return POLL_SECONDS if printer.has_unsent_rows else conversation.next_frame()
