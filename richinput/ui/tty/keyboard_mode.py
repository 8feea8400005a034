"""Turns on the terminal mode that tells Shift+Enter from Enter, and never leaves it on."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from prompt_toolkit.application import Application

from richinput.terminal.capabilities import Capabilities
from richinput.terminal.device import terminal_fd
from richinput.terminal.keyboard import (
    KITTY_KEYBOARD_OFF,
    KITTY_KEYBOARD_ON,
    OTHER_KEYS_OFF,
    OTHER_KEYS_ON,
)

_OFF = {KITTY_KEYBOARD_ON: KITTY_KEYBOARD_OFF, OTHER_KEYS_ON: OTHER_KEYS_OFF}
_FATAL_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGQUIT") if hasattr(signal, name)]
# For each real terminal that has a mode on: its descriptor, and what turns the mode off.
_modes_on: dict[int, str] = {}


class KeyboardMode:
    """Uses kitty's keyboard protocol where there is one, and modifyOtherKeys in tmux."""

    def __init__(self, app: Application[Any]) -> None:
        self._app = app
        self._current = ""
        self._while_on = ExitStack()

    def switch(self, terminal: Capabilities | None) -> None:
        """Turns on the mode that suits `terminal`, if it has one. None turns the mode off."""
        wanted = ""
        if terminal and terminal.kitty_keyboard:
            wanted = KITTY_KEYBOARD_ON
        elif terminal and terminal.multiplexer == "tmux":
            wanted = OTHER_KEYS_ON
        if wanted == self._current:
            return
        self._while_on.close()
        self._current = wanted
        if wanted:
            if (fd := terminal_fd(self._app.output)) is not None:
                _modes_on[fd] = _OFF[wanted]
                self._while_on.callback(_modes_on.pop, fd, None)
                self._while_on.enter_context(modes_off_if_killed())
            self._while_on.callback(self._turn_off, _OFF[wanted])
            self._send(wanted)

    def _turn_off(self, code: str) -> None:
        app = self._app
        if code == KITTY_KEYBOARD_OFF and app.full_screen and not app.renderer.last_rendered_screen:
            # Each screen has its own flags, and the renderer has left the alternate one already.
            code = f"\x1b[?1049h{code}\x1b[?1049l"
        self._send(code)

    def _send(self, code: str) -> None:
        self._app.output.write_raw(code)
        self._app.output.flush()


@contextmanager
def modes_off_if_killed() -> Iterator[None]:
    """Meanwhile, a signal that kills the process turns our modes off first, and still kills it.

    A signal that the host handles is left alone. Only the main thread can set this up.
    """
    process = os.getpid()

    def die(number: int, _: object) -> None:
        if os.getpid() == process:  # A forked child has inherited the handler, not the terminal.
            for fd, code in list(_modes_on.items()):
                with suppress(OSError):
                    os.write(fd, code.encode())
        signal.signal(number, signal.SIG_DFL)
        os.kill(os.getpid(), number)

    def replace_handler(old: object, new: Any) -> None:
        if threading.current_thread() is threading.main_thread():
            for number in _FATAL_SIGNALS:
                if signal.getsignal(number) is old:
                    signal.signal(number, new)

    replace_handler(signal.SIG_DFL, die)
    try:
        yield
    finally:
        replace_handler(die, signal.SIG_DFL)
