"""Writes updates straight to a terminal or pipe, and sets the terminal's modes meanwhile."""

from __future__ import annotations

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from io import TextIOWrapper
from threading import RLock, current_thread, main_thread
from typing import TYPE_CHECKING, NamedTuple

from richinput.lines.spans import width_of
from richinput.terminal.ansi import ERASE_FROM_THIS_ROW
from richinput.text.patterns import lazy_module
from richinput.transcript.presenter import Destination, Update, encoded, trimmed

if TYPE_CHECKING:
    import termios
else:  # Windows has none.
    termios = lazy_module("termios")


class Mode(IntEnum):
    """Each mode includes the ones before it."""

    USUAL = 0
    NO_ECHO = 1  # An echoed Enter would move the cursor away from the live rows.
    SINGLE_KEYS = 2  # Keys can be read as they are typed.
    CTRL_C_IS_A_KEY = 3


def is_in_background(fd: int | None) -> bool:
    """Whether `fd` is this process's terminal, and another job has it just now."""
    if fd is not None and sys.platform != "win32":
        with suppress(OSError):
            return os.tcgetpgrp(fd) not in (os.getpgrp(), 0)
    return False


class TtyModes:
    """It gives back only what it took, so the changes of another program in a pipeline stay.

    It does nothing without a terminal, or on Windows, whose console echoes only while it is read.
    """

    def __init__(self, fd: int | None) -> None:
        self._fd, self._mode = fd, Mode.USUAL
        self._input_flags = self._local_flags = 0  # The ones that were switched off.
        self._characters: dict[int, object] = {}  # The ones that were replaced.

    def set(self, mode: Mode) -> None:
        fd = self._fd
        if sys.platform == "win32":
            return
        if mode == self._mode or fd is None or is_in_background(fd):
            return
        with suppress(termios.error):  # The terminal has closed.
            attributes = termios.tcgetattr(fd)
            input_flags = attributes[0] | self._input_flags
            local_flags = attributes[3] | self._local_flags
            characters = attributes[6]
            for index, character in self._characters.items():
                characters[index] = character
            self._input_flags = self._local_flags = 0
            if mode >= Mode.NO_ECHO:
                self._local_flags = local_flags & termios.ECHO
            if mode >= Mode.SINGLE_KEYS:
                self._local_flags |= local_flags & termios.ICANON
                self._input_flags = input_flags & termios.ICRNL
            self._characters = {}
            if mode == Mode.CTRL_C_IS_A_KEY:
                self._characters[termios.VINTR] = characters[termios.VINTR]
                characters[termios.VINTR] = os.fpathconf(fd, "PC_VDISABLE")
            attributes[0] = input_flags & ~self._input_flags
            attributes[3] = local_flags & ~self._local_flags
            termios.tcsetattr(fd, termios.TCSANOW, attributes)
        # A prompt that starts meanwhile will put our mode back when it ends, perhaps after we do.
        atexit.unregister(self.restore)
        if mode:
            atexit.register(self.restore)
        self._mode = mode

    def restore(self) -> None:
        self.set(Mode.USUAL)


# Between these a terminal that knows them shows nothing half drawn.
BEGIN_UPDATE, END_UPDATE = "\x1b[?2026h", "\x1b[?2026l"


class Prompt(NamedTuple):
    """Someone's running prompt. `make_way` has it leave the screen while a function is called."""

    loop: object
    make_way: Callable[[Callable[[], None]], object]


class Printer:
    """Remembers the live rows that it drew, and leaves the cursor on the row below them.

    `fd` is the terminal whose echo it turns off meanwhile, if any. Any thread may call it.
    """

    def __init__(self, write: Callable[[str], None], fd: int | None) -> None:
        self._write, self._fd, self._modes = write, fd, TtyModes(fd)
        self._live: list[tuple[str, int]] = []  # Each row as it was written, and its width.
        self._columns = 0
        self._unsent = ""
        self._asked: object = None  # The loop that is to send those rows.
        self._lock = RLock()
        self._is_busy = False
        self._is_mid_line = False  # The host has printed the start of a line where live rows were.
        self._when_free: Callable[[], None] | None = None

    @property
    def has_live_rows(self) -> bool:
        return bool(self._live)

    @property
    def has_unsent_rows(self) -> bool:
        return bool(self._unsent)

    def paint(self, update: Update, destination: Destination, mode: Mode = Mode.USUAL) -> None:
        """Prints the final rows and replaces the live ones. Those already right are left alone."""
        theme, metrics = destination.theme, destination.capabilities.metrics
        with self._busy():
            if self._is_mid_line and update.printed:
                self._unsent, self._is_mid_line = self._unsent + "\n", False
            rows = (
                [trimmed(row, theme) for row in update.live]
                if theme and not self._is_mid_line
                else []
            )
            live = encoded(rows, theme)
            wanted = update.printed + live
            kept, old = 0, self._live
            if destination.columns == self._columns and not update.messages:
                while kept < min(len(wanted), len(old)) and wanted[kept] == old[kept][0]:
                    kept += 1
            widths = (width for _, width in old[kept:])
            stale = destination.capabilities.folded_height(widths, destination.columns)
            self._live = [*zip(live, (width_of(row.spans, metrics) for row in rows), strict=True)]
            self._columns = destination.columns
            self._modes.set(max(mode, Mode.NO_ECHO) if live else mode)
            self._unsent += update.messages + "".join(f"{row}\n" for row in wanted[kept:])
            self._send(stale)

    def restore_modes(self) -> None:
        with self._busy():
            self._modes.restore()

    def erase(self) -> None:
        """Gives up the terminal when its width is in doubt, erasing no more than is surely ours."""
        with self._busy():
            stale, self._live, self._is_mid_line = len(self._live), [], False
            self._modes.restore()
            self._send(stale)

    def print_above(self, prompt: Prompt, update: Update) -> None:
        """Has a running prompt make way for final rows. If it ends first, `paint` sends them."""

        def send() -> None:
            with self._busy():
                self._send(0)

        with self._busy():
            self._live = []  # The prompt has moved the cursor, so they cannot be found.
            self._unsent += update.messages + "".join(f"{row}\n" for row in update.printed)
            if self._unsent and prompt.loop is not self._asked:
                self._asked = prompt.loop
                with suppress(RuntimeError):  # The loop has closed.
                    prompt.make_way(send)

    @contextmanager
    def making_way_for(self, stream: object, on_write: Callable[[], None]) -> Iterator[None]:
        """Erases the live rows before the host writes to `stream`, so that no frame erases that.

        The stream's own method is shadowed, since a log handler keeps the stream that it was given.
        """
        if self._fd is None or not (isinstance(stream, TextIOWrapper) and stream.isatty()):
            yield
            return
        write, shadowed = stream.write, vars(stream).get("write")

        def write_in_turn(text: str) -> int:
            with self._lock:
                if self._is_busy or not (text and (self._live or self._is_mid_line)):
                    return write(text)
                with self._busy():
                    stale, self._live = len(self._live), []
                    self._send(stale)
                    count, self._is_mid_line = write(text), not text.endswith("\n")
                    stream.flush()
            on_write()
            return count

        vars(stream)["write"] = write_in_turn
        try:
            yield
        finally:
            if vars(stream).get("write") is write_in_turn:
                del vars(stream)["write"]
                vars(stream).update({"write": shadowed} if shadowed else {})

    @contextmanager
    def handling_ctrl_z(self, on_resume: Callable[[], None]) -> Iterator[None]:
        """Takes the live rows and our modes off the terminal before the shell gets it."""
        fd = self._fd
        if sys.platform == "win32":
            yield
            return
        is_free = signal.getsignal(signal.SIGTSTP) == signal.SIG_DFL
        if fd is None or not is_free or current_thread() is not main_thread():
            yield
            return

        def stop(*_: object) -> None:
            with self._lock:
                if self._is_busy:  # The signal came in the middle of this thread's own write.
                    self._when_free = stop
                    return
                stale, self._live = len(self._live), []
                if stale and not is_in_background(fd):
                    with suppress(OSError):
                        os.write(fd, _erasing(stale).encode())
                self._modes.restore()
                signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                signal.raise_signal(signal.SIGTSTP)
                signal.signal(signal.SIGTSTP, stop)
            on_resume()

        signal.signal(signal.SIGTSTP, stop)
        try:
            yield
        finally:
            if signal.getsignal(signal.SIGTSTP) is stop and current_thread() is main_thread():
                signal.signal(signal.SIGTSTP, signal.SIG_DFL)

    @contextmanager
    def _busy(self) -> Iterator[None]:
        with self._lock:
            self._is_busy = True
            try:
                yield
            finally:
                self._is_busy = False
                put_off, self._when_free = self._when_free, None
                if put_off:
                    put_off()

    def _send(self, stale: int) -> None:
        text, self._unsent, self._asked = self._unsent, "", None
        if stale:
            self._write(f"{BEGIN_UPDATE}{_erasing(stale)}{text}{END_UPDATE}")
        elif text:
            self._write(text)


def _erasing(rows: int) -> str:
    return f"\r\x1b[{rows}A{ERASE_FROM_THIS_ROW}\x1b[A"
