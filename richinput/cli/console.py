"""The command's standard streams, and its way to the terminal when they lead elsewhere."""

from __future__ import annotations

import errno
import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Any, TextIO

from richinput.config.options import Config, settings_path
from richinput.text.controls import visible

_HUNG_UP = 129


class _ClosableTerminal(io.FileIO):
    """Drops what is drawn after the terminal has closed. prompt_toolkit would print a traceback."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno not in (errno.EIO, errno.ENXIO):
                raise
            return len(data)


class CommandError(Exception):
    """Ends the command with this message and exit code 1."""


class NoTerminal(CommandError):
    def __init__(self) -> None:
        super().__init__("this command needs a terminal")


def complain(message: str) -> None:
    _tell(sys.stderr, f"richinput: {visible(message)}\n")


def print_visibly(text: str) -> None:
    """Print source on a terminal, where none of it may act as a control."""
    _tell(sys.stdout, "\n".join(map(visible, text.split("\n"))))


def _tell(stream: TextIO, text: str) -> None:
    """After a hang-up there is nobody to tell, and text left in the buffer would mean exit 120."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def prepare_streams() -> None:
    """Pipes and files get UTF-8 whatever the locale, and a closed stream leads nowhere."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def load_config() -> Config:
    if not os.path.lexists(settings_path()):
        return Config()
    from richinput.config.settings_file import SettingsFile

    settings = SettingsFile().read()
    for problem in settings.problems:
        complain(problem)
    return settings.config


def has_full_screen() -> bool:
    return os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


@contextmanager
def on_terminal(*, full_screen: bool = False) -> Iterator[None]:
    """Points stdin and stdout at the terminal meanwhile, as `$(richinput write)` needs.

    A signal, or the terminal's closing, ends the block with SystemExit and the usual code.
    """
    from richinput.ui.tty.stopping import stoppable, suspendable

    if full_screen and not has_full_screen():
        raise CommandError(f"this command needs a full screen, and TERM is {os.environ['TERM']}")
    with stoppable() as stop, on_termination(stop), suspendable(), ExitStack() as restore:
        for descriptor in (0, 1):
            if not os.isatty(descriptor):
                terminal, original = _open_terminal(descriptor), os.dup(descriptor)
                os.dup2(terminal, descriptor)
                os.close(terminal)
                restore.callback(os.close, original)
                restore.callback(os.dup2, original, descriptor)
        if os.name == "posix":
            raw = _ClosableTerminal(1, "w", closefd=False)
            output = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding, "replace")
            restore.enter_context(redirect_stdout(output))
        else:
            # A stdout that began as a file writes bytes, which a console reads in its code page.
            console = restore.enter_context(
                open("CONOUT$", "w", encoding="utf-8", errors="replace")
            )
            restore.enter_context(redirect_stdout(console))
        try:
            yield
        finally:
            sys.stdout.flush()
            if not os.isatty(0):  # Its input may end before SIGHUP comes, or that may never come.
                raise SystemExit(_HUNG_UP)


@contextmanager
def on_termination(stop: Callable[[int], object]) -> Iterator[None]:
    """Meanwhile, SIGHUP, SIGQUIT and SIGTERM call `stop` with their usual exit code."""
    with ExitStack() as restore:
        for name in ("SIGHUP", "SIGQUIT", "SIGTERM"):
            if number := getattr(signal, name, None):
                previous = signal.signal(number, lambda received, _: stop(128 + received))
                restore.callback(signal.signal, number, previous)
        yield


def _open_terminal(descriptor: int) -> int:
    if sys.platform == "win32":
        names = [("CONIN$", "CONOUT$")[descriptor]]
    else:
        # By its own name first: macOS cannot poll /dev/tty.
        names = [*(os.ttyname(other) for other in (0, 1, 2) if os.isatty(other)), "/dev/tty"]
    for name in names:
        with suppress(OSError):
            return os.open(name, os.O_RDWR | getattr(os, "O_NOCTTY", 0))
    raise NoTerminal
