"""`stream`: prints a reply as it arrives, with no prompt and no event loop."""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from dataclasses import replace
from threading import Event, Thread
from typing import TextIO

from richinput.config.options import Config
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.device import escape_codes_on, is_foreground, terminal_fd
from richinput.terminal.probe import probe
from richinput.text.metrics import UNICODE_METRICS
from richinput.transcript.conversation import Conversation
from richinput.transcript.rules import Origin, ThinkingRule
from richinput.transcript.turn import Turn
from richinput.ui.transcript.presenter import Presenter, Target
from richinput.ui.transcript.printer import Printer


def stream(
    chunks: Iterable[object],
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

    A terminal gets colours, pictures and the unfinished text at once; a pipe gets plain rows as
    they become final. `color` forces colour codes on, or every escape code off. Images are looked
    for in `directory`. An exception from `chunks` is raised again, after a label on the
    partial answer.
    """
    if width is not None and width < 1:
        raise ValueError(f"width must be at least 1, not {width}")
    pieces = iter([chunks] if isinstance(chunks, str | bytes | bytearray | Mapping) else chunks)
    conversation = Conversation(config or Config(), time.monotonic, rules)
    turn = Turn(conversation, Origin("", provider, model, level))
    output = _Output(file or sys.stdout, conversation.config, width, color)
    painter = _Painter(conversation, turn, output, os.fspath(directory) if directory else None)
    painter.start()
    cause: BaseException | None = None
    try:
        for piece in pieces:
            with conversation.lock:
                turn.feed(piece)
            if not painter.wanted.is_set():
                painter.wanted.set()
            if not painter.caught_up.is_set():  # A source faster than the screen has to wait.
                painter.caught_up.wait()
            if painter.failure:
                break
    except BaseException as error:
        cause = error
        raise
    finally:
        with conversation.lock:
            turn.end(cause if turn.has_begun else None)
        painter.finish()
    if painter.failure:
        raise painter.failure
    return turn.source


class _Output:
    def __init__(self, file: TextIO, config: Config, width: int | None, color: bool | None) -> None:
        self._file, self._width = file, width
        self._fd = terminal_fd(file)
        capabilities = Capabilities.from_environment()
        self._is_live = file.isatty() and not capabilities.dumb and color is not False
        if not self._is_live:
            capabilities = replace(capabilities, metrics=UNICODE_METRICS)
        elif self._fd is not None and is_foreground(self._fd):
            capabilities = probe()
        if color and capabilities.depth == 1:
            capabilities = replace(capabilities, depth=8)
        self._capabilities = capabilities
        self._theme = capabilities.theme(config) if color or self._is_live else None

    def target(self) -> Target:
        try:
            columns, rows = os.get_terminal_size(self._file.fileno())
        except (OSError, ValueError, AttributeError):
            columns = rows = 0
        if not (columns and rows):
            columns, rows = shutil.get_terminal_size() if self._file.isatty() else (80, 24)
        width = self._width or columns
        if not self._is_live:
            return Target(self._capabilities, self._theme, width, rows, width, room=0)
        room = max(1, rows - 1)
        return Target(self._capabilities, self._theme, columns, rows, min(width, columns), room)

    def write(self, text: str) -> None:
        if text:
            encoding = getattr(self._file, "encoding", None) or "utf-8"
            with nullcontext() if self._fd is None else escape_codes_on(self._fd):
                self._file.write(text.encode(encoding, "replace").decode(encoding))
                self._file.flush()


class _Painter(Thread):
    """Draws while the caller waits for a chunk, so that chunks share frames yet none is late."""

    def __init__(
        self, conversation: Conversation, turn: Turn, output: _Output, directory: str | None
    ) -> None:
        super().__init__(name="richinput-stream", daemon=True)
        self.wanted, self.caught_up = Event(), Event()
        self.caught_up.set()
        self.failure: Exception | None = None
        self._conversation, self._turn, self._output = conversation, turn, output
        self._presenter = Presenter(conversation, self.wanted.set, directory)
        self._hurry = Event()
        self._abandoned = False

    def finish(self) -> None:
        """Wait until all is printed. A second Ctrl+C gives up on that."""
        self._hurry.set()
        self.wanted.set()
        try:
            self.join()
        finally:
            self._abandoned = True
            self.wanted.set()
            self.join(1)

    def run(self) -> None:
        conversation, turn, printer = self._conversation, self._turn, Printer()
        due: float | None = None
        try:
            while not self._abandoned:
                self.wanted.wait(due)
                self.wanted.clear()
                target = self._output.target()
                with conversation.lock:
                    has_status = turn.thoughts and not turn.ended
                    status = turn.status(conversation.clock()) if has_status else ""
                    update = self._presenter.update(target, status)
                    is_over = turn.ended and self._presenter.is_idle
                    is_behind, pause = conversation.is_behind, conversation.frame_seconds
                    self.caught_up.clear()
                self._output.write(printer.paint(update, target))
                if is_over:
                    break
                if not is_behind:
                    self.caught_up.set()
                    self._hurry.wait(pause)
                with conversation.lock:
                    due = conversation.next_frame()
            self._output.write(self._presenter.close())
        except Exception as error:
            self.failure = error
            self._presenter.close()
        finally:
            self.caught_up.set()
