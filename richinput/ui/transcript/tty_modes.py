"""Changes what the terminal's driver does with keys, while no prompt is running to do that."""

from __future__ import annotations

import atexit
import os
import sys
from contextlib import suppress
from enum import IntEnum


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
        import termios

        with suppress(termios.error):  # The terminal has closed.
            attributes = termios.tcgetattr(fd)
            input_flags = attributes[0] | self._input_flags
            local_flags = attributes[3] | self._local_flags
            characters = attributes[6]
            for index, character in self._characters.items():
                characters[index] = character
            reads = mode >= Mode.SINGLE_KEYS
            self._input_flags = input_flags & termios.ICRNL * reads
            self._local_flags = local_flags & (termios.ECHO * bool(mode) | termios.ICANON * reads)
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
