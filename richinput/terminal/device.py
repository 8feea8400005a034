"""The operating system's side of a terminal, on POSIX and on Windows."""

from __future__ import annotations

import os
import struct
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TYPE_CHECKING, Protocol

from richinput.text.patterns import lazy_module


class Stream(Protocol):
    def fileno(self) -> int: ...


def terminal_fd(stream: Stream) -> int | None:
    """Returns the stream's file descriptor if it is a real terminal, or else None."""
    try:
        fd = stream.fileno()
    except (NotImplementedError, OSError, ValueError, AttributeError):
        return None
    return fd if os.isatty(fd) else None


if sys.platform == "win32":
    import ctypes
    import msvcrt
    import shutil
    from ctypes import wintypes

    _LINE_INPUT, _ECHO_INPUT, _VIRTUAL_TERMINAL_INPUT = 0x2, 0x4, 0x200
    _PROCESSED_OUTPUT, _VIRTUAL_TERMINAL_OUTPUT = 0x1, 0x4
    # Of an INPUT_RECORD: the kind of event, whether the key went down, and its character.
    _RECORD, _KEY_EVENT, _MOST_RECORDS = struct.Struct("H2xi6xH4x"), 1, 256
    # A copy of our own, since a host may have set argument types on the shared `ctypes.windll`.
    _kernel32 = ctypes.WinDLL("kernel32")

    INPUT_PATH, OUTPUT_PATH = "CONIN$", "CONOUT$"

    def is_foreground(fd: int) -> bool:
        """Says whether `fd` is the terminal that this process may read."""
        return _console_mode(fd) is not None

    def has_input(fd: int, seconds: float = 0) -> bool:
        """Waits up to `seconds` for input. The console's handle would wake for a key's release."""
        deadline = time.monotonic() + seconds
        while not _has_character(fd):
            if time.monotonic() >= deadline:
                return False
            time.sleep(0.002)
        return True

    def read_character(fd: int) -> str:
        return msvcrt.getwch()

    def window_size(fd: int) -> os.terminal_size:
        """Python can ask a console for its size only through a standard stream."""
        return shutil.get_terminal_size((0, 0))

    def cell_size(fd: int) -> tuple[int, int]:
        return 0, 0

    def backspace_sends_delete(fd: int) -> bool:
        """If so, the backspace character comes from Ctrl+Backspace."""
        return bool((_console_mode(fd) or 0) & _VIRTUAL_TERMINAL_INPUT)

    def unbuffered(fd: int) -> AbstractContextManager[None]:
        return _changed_mode(fd, _VIRTUAL_TERMINAL_INPUT, off=_LINE_INPUT | _ECHO_INPUT)

    def escape_codes_on(fd: int) -> AbstractContextManager[None]:
        return _changed_mode(fd, _PROCESSED_OUTPUT | _VIRTUAL_TERMINAL_OUTPUT)

    def _has_character(fd: int) -> bool:
        handle, count = wintypes.HANDLE(msvcrt.get_osfhandle(fd)), wintypes.DWORD()
        records = ctypes.create_string_buffer(_RECORD.size * _MOST_RECORDS)
        _kernel32.PeekConsoleInputW(handle, records, _MOST_RECORDS, ctypes.byref(count))
        events = _RECORD.iter_unpack(records.raw[: _RECORD.size * count.value])
        return any(kind == _KEY_EVENT and is_down and code for kind, is_down, code in events)

    def _console_mode(fd: int) -> int | None:
        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(fd)), wintypes.DWORD()
        return mode.value if _kernel32.GetConsoleMode(handle, ctypes.byref(mode)) else None

    @contextmanager
    def _changed_mode(fd: int, on: int, off: int = 0) -> Iterator[None]:
        handle, before = wintypes.HANDLE(msvcrt.get_osfhandle(fd)), _console_mode(fd)
        if before is not None:
            _kernel32.SetConsoleMode(handle, before & ~off | on)
        try:
            yield
        finally:
            if before is not None:
                _kernel32.SetConsoleMode(handle, before)

else:
    from select import select

    if TYPE_CHECKING:
        import fcntl
        import termios
        import tty
    else:  # Only a real terminal needs these, and some systems lack them.
        fcntl, termios, tty = map(lazy_module, ("fcntl", "termios", "tty"))

    INPUT_PATH = OUTPUT_PATH = "/dev/tty"

    def is_foreground(fd: int) -> bool:
        """Says whether `fd` is the terminal that this process may read."""
        try:
            return os.tcgetpgrp(fd) == os.getpgrp()
        except OSError:
            return False

    def has_input(fd: int, seconds: float = 0) -> bool:
        """Waits up to `seconds` for input."""
        return bool(select([fd], [], [], seconds)[0])

    def read_character(fd: int) -> str:
        """Reads one byte as a character, or "" once the terminal has gone."""
        return os.read(fd, 1).decode("latin-1")

    window_size = os.get_terminal_size

    def cell_size(fd: int) -> tuple[int, int]:
        """Returns a cell's width and height in pixels as the driver has them, or zeros."""
        try:
            window = fcntl.ioctl(fd, termios.TIOCGWINSZ, bytes(8))
        except OSError:
            return 0, 0
        rows, columns, width, height = struct.unpack("4H", window)
        return (width // columns, height // rows) if columns and rows else (0, 0)

    def backspace_sends_delete(fd: int) -> bool:
        """If so, the backspace character comes from Ctrl+Backspace. `stty erase` says which."""
        return bool(termios.tcgetattr(fd)[6][termios.VERASE] == b"\x7f")

    @contextmanager
    def unbuffered(fd: int) -> Iterator[None]:
        """Meanwhile, input is not echoed or held until Enter. Raises OSError if that fails."""
        try:
            before = termios.tcgetattr(fd)
            tty.setcbreak(fd, termios.TCSANOW)
            try:
                yield
            finally:
                termios.tcsetattr(fd, termios.TCSANOW, before)
        except termios.error as error:
            raise OSError(*error.args) from error

    def escape_codes_on(fd: int) -> AbstractContextManager[None]:
        """Meanwhile, escape codes written to `fd` take effect. Only Windows has to be told."""
        return nullcontext()
