"""The command's standard streams, and its way to the terminal when they lead elsewhere."""

from __future__ import annotations

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from richinput.config import Config
from richinput.text.controls import visible


class CommandError(Exception):
    """Ends the command with this message and exit code 1."""


class NoTerminal(CommandError):
    def __init__(self) -> None:
        super().__init__("this command needs a terminal")


def complain(message: str) -> None:
    with suppress(OSError):  # After a hang-up there is nobody to tell.
        print(f"richinput: {visible(message)}", file=sys.stderr, flush=True)


def print_visibly(text: str) -> None:
    """Print source on a terminal, where none of it may act as a control."""
    print("\n".join(map(visible, text.split("\n"))), end="")


def prepare_streams() -> None:
    """Pipes and files get UTF-8 whatever the locale, and a closed stream leads nowhere."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")


def load_config() -> Config:
    from richinput.config.settings_file import SettingsFile

    settings = SettingsFile().read()
    for problem in settings.problems:
        complain(problem)
    return settings.config


@contextmanager
def on_terminal(*, full_screen: bool = False) -> Iterator[None]:
    """Point stdin and stdout at the terminal meanwhile, as `$(richinput write)` needs."""
    from richinput.ui.tty.stopping import stoppable

    if full_screen and os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        raise CommandError(f"this command needs a full screen, and TERM is {os.environ['TERM']}")
    with stoppable() as stop, on_termination(stop), ExitStack() as restore:
        for descriptor in (0, 1):
            if not os.isatty(descriptor):
                terminal, original = _open_terminal(descriptor), os.dup(descriptor)
                os.dup2(terminal, descriptor)
                os.close(terminal)
                restore.callback(os.close, original)
                restore.callback(os.dup2, original, descriptor)
        try:
            yield
        finally:
            with suppress(OSError):
                sys.stdout.flush()


@contextmanager
def on_termination(stop: Callable[[int], object]) -> Iterator[None]:
    """Meanwhile, SIGHUP and SIGTERM call `stop` with their usual exit code."""
    with ExitStack() as restore:
        for name in ("SIGHUP", "SIGTERM"):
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
