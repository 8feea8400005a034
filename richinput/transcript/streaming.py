"""`stream` and `stream_async`: print a reply as it arrives, with no prompt of their own."""

from __future__ import annotations

import os
import shutil
import sys
import time
import warnings
from collections.abc import AsyncIterable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from importlib import import_module
from threading import Event, current_thread, main_thread
from typing import TYPE_CHECKING, Any, TextIO, cast

from richinput.config.options import DEFAULTS, Config
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.device import escape_codes_on, is_foreground, terminal_fd
from richinput.text.metrics import UNICODE_METRICS
from richinput.text.patterns import lazy_module
from richinput.transcript.conversation import Conversation
from richinput.transcript.display import POLL_SECONDS, Display, ThreadAlarm
from richinput.transcript.entries import status_row
from richinput.transcript.events import read_event
from richinput.transcript.presenter import Destination, Status
from richinput.transcript.printer import Mode, Prompt
from richinput.transcript.rules import Origin, ThinkingRule
from richinput.transcript.turn import Turn

if TYPE_CHECKING:
    from richinput.terminal import probe as probing
else:  # A pipe is asked nothing.
    probing = lazy_module("richinput.terminal.probe")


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
    conversation = Conversation(config or DEFAULTS, time.monotonic, rules)
    outlet = _FileOutlet(file or sys.stdout, conversation.config, width, color, blocks_loop=True)
    display = _Stream(conversation, Origin("", provider, model, level), outlet, directory)
    with closing(display):
        try:
            with display.ending():
                for piece in pieces:
                    display.feed(piece)
                    if display.lags:  # A source that is faster than the screen waits.
                        display.catch_up()
                    if display.failure:
                        break
        finally:
            display.catch_up()  # A second Ctrl+C gives up on this.
    return display.result()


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
    conversation = Conversation(config or DEFAULTS, time.monotonic, rules)
    outlet = _FileOutlet(file or sys.stdout, conversation.config, width, color, blocks_loop=False)
    display = _Stream(conversation, Origin("", provider, model, level), outlet, directory)
    with closing(display):
        try:
            with display.ending():
                async for piece in pieces:
                    display.feed(piece)
                    if display.lags:
                        await asyncio.to_thread(display.catch_up)
                    if display.failure:
                        break
        finally:
            await asyncio.to_thread(display.catch_up)
    return display.result()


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


class _Stream(Display):
    """Draws one reply on a thread, so that chunks share frames yet none of them is late."""

    def __init__(
        self,
        conversation: Conversation,
        origin: Origin,
        outlet: _FileOutlet,
        directory: str | os.PathLike[str] | None,
    ) -> None:
        super().__init__(conversation, outlet, ThreadAlarm, os.fspath(directory or "") or None)
        self.lags = False  # A frame is being drawn, or the last one left text for the next.
        self.failure: Exception | None = None
        self._file, self._turn = outlet, Turn(conversation, origin)
        self._drawn = Event()
        self._is_drawing = self._is_over = False

    def feed(self, piece: object) -> None:
        with self._conversation.lock:
            self._turn.feed(piece)
        self._ask_for_frame()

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
            self._alarm.set(0)

    def catch_up(self) -> None:
        """Waits until the screen no longer lags or, once the reply has ended, has all of it."""
        while not self._is_over and (self.lags or self._turn.ended):
            self._drawn.wait(POLL_SECONDS)
            self._drawn.clear()

    def draw(self) -> None:
        if self._is_over:
            return
        printer, has_ended = self._printer, self._turn.ended
        self.lags = self._is_drawing = True
        try:
            self._print(self._file.prompt())
        except Exception as error:  # The caller's thread raises it.
            self.failure = error
        with self._conversation.lock:
            self.lags, self._is_drawing = (
                self._conversation.is_behind and not self._is_resizing(),
                False,
            )
            is_printed = self._presenter.is_idle and not printer.has_unsent_rows
        if self.failure or (has_ended and is_printed and not printer.has_live_rows):
            self._is_over = True
        self._drawn.set()

    def close(self) -> None:
        """Gives up what has not been printed."""
        was_printed, self._is_over = self._is_over and not self.failure, True
        self._alarm.stop()
        with self._undo:
            if self._is_drawing:  # The thread is stuck in a write.
                return
            if not self._file.prompt():
                self._printer.restore_modes()
            farewell = self._presenter.close()
            if was_printed:
                self._file.write(farewell)

    def result(self) -> str:
        if self.failure:
            raise self.failure
        if warning := self._turn.warning:
            warnings.warn(warning, RuntimeWarning, stacklevel=3)
        return self._turn.source

    def _status(self) -> Status | None:
        turn = self._turn
        if turn.thoughts and not turn.ended:
            return lambda context: status_row(turn.status(context.now), context)
        return None

    def _mode(self) -> Mode:
        return Mode.NO_ECHO if self._turn.is_mid_message and self._file.is_live else Mode.USUAL


class _FileOutlet:
    """The file that `stream` prints to, and how much of a terminal it may use there.

    `blocks_loop` says that the caller holds up its thread's event loop until all is printed.
    """

    def __init__(
        self,
        file: TextIO,
        config: Config,
        width: int | None,
        color: bool | None,
        *,
        blocks_loop: bool,
    ) -> None:
        if width is not None and width < 1:
            raise ValueError(f"width must be at least 1, not {width}")
        self._file, self._width, self.fd = file, width, terminal_fd(file)
        capabilities = Capabilities.from_environment()
        has_colors = file.isatty() and not capabilities.dumb and color is not False
        # The proxies of `patch_stdout` and of Rich's live displays take whole lines of text.
        is_patched = hasattr(file, "original_stdout")
        self._is_terminal = file.isatty() and not (is_patched or hasattr(file, "rich_proxied_file"))
        self.is_live = has_colors and self._is_terminal
        beside = _beside()
        app = beside and beside.running_app()
        self._held_up = app if blocks_loop and app and beside.waits_for_caller(app) else None
        # A prompt may start on the main thread at any moment, so only that thread can be sure
        # that no one else is reading the terminal or setting its modes.
        is_ours = self.is_live and current_thread() is main_thread() and not self.prompt()
        self.own_fd = self.fd if is_ours else None
        if self.own_fd is not None and is_foreground(self.own_fd):
            capabilities = probing.probe()
        elif not has_colors:
            capabilities = capabilities._replace(metrics=UNICODE_METRICS)
        if color and capabilities.depth == 1:
            capabilities = capabilities._replace(depth=8)
        if is_patched and not getattr(file, "raw", False):  # It would show codes as text.
            color = has_colors = False
        self._capabilities = capabilities
        theme = capabilities.theme(config)
        theme = replace(theme, links=theme.links and has_colors)
        self._theme = theme if color or has_colors else None

    def prompt(self) -> Prompt | None:
        """Gives the running prompt that rows have to be printed above, if there is one."""
        if not (self._is_terminal and (beside := _beside())):
            return None
        app = beside.running_app()
        return None if app is self._held_up else cast("Prompt | None", beside.prompt_of(app))

    def size(self) -> tuple[int, int]:
        columns = rows = 0
        if self.fd is not None:
            with suppress(OSError):
                columns, rows = os.get_terminal_size(self.fd)
        if not (columns and rows):
            columns, rows = shutil.get_terminal_size() if self._file.isatty() else (80, 24)
        return rows, columns

    def destination(self, config: Config, room: int) -> Destination:
        rows, columns = self.size()
        width = self._width or columns
        if not (self.is_live and room):
            return Destination(self._capabilities, self._theme, width, rows, width, room=0)
        width = min(width, columns)
        return Destination(self._capabilities, self._theme, columns, rows, width, room)

    def write(self, text: str) -> None:
        if text:
            encoding = getattr(self._file, "encoding", None) or "utf-8"
            with nullcontext() if self.fd is None else escape_codes_on(self.fd):
                self._file.write(text.encode(encoding, "replace").decode(encoding))
                self._file.flush()


def _beside() -> Any:
    """Gives the module that finds a running prompt, if the host has loaded prompt_toolkit."""
    return "prompt_toolkit" in sys.modules and import_module("richinput.ui.transcript.beside")
