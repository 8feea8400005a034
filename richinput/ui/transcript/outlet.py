"""The file that `stream` prints to, and how much of a terminal it may use there."""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import nullcontext, suppress
from dataclasses import replace
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any, TextIO

from richinput.config.options import Config
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.device import escape_codes_on, is_foreground, terminal_fd
from richinput.terminal.probe import probe
from richinput.text.metrics import UNICODE_METRICS
from richinput.ui.transcript.presenter import Destination
from richinput.ui.transcript.tty_modes import is_in_background

if TYPE_CHECKING:
    from prompt_toolkit.application import Application


def running_app() -> Application[Any] | None:
    """Gives the innermost running application, without loading prompt_toolkit to find none."""
    if "prompt_toolkit" not in sys.modules:
        return None
    from prompt_toolkit.application import get_app_or_none

    app = get_app_or_none()
    return app if app and app.is_running else None


class Outlet:
    """`blocks_loop` says that the caller holds up its thread's event loop until all is printed."""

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
        self._file, self._width, self._fd = file, width, terminal_fd(file)
        capabilities = Capabilities.from_environment()
        has_colors = file.isatty() and not capabilities.dumb and color is not False
        # The proxies of `patch_stdout` and of Rich's live displays take whole lines of text.
        is_patched = hasattr(file, "original_stdout")
        self._is_terminal = file.isatty() and not (is_patched or hasattr(file, "rich_proxied_file"))
        self._is_live = has_colors and self._is_terminal
        self._held_up = _blocked_app() if blocks_loop else None
        # A prompt may start on the main thread at any moment, so only that thread can be sure
        # that no one else is reading the terminal or setting its modes.
        is_ours = self._is_live and current_thread() is main_thread() and not self.prompt()
        self.own_terminal = self._fd if is_ours else None
        if self.own_terminal is not None and is_foreground(self.own_terminal):
            capabilities = probe()
        elif not has_colors:
            capabilities = replace(capabilities, metrics=UNICODE_METRICS)
        if color and capabilities.depth == 1:
            capabilities = replace(capabilities, depth=8)
        if is_patched and not getattr(file, "raw", False):  # It would show codes as text.
            color = has_colors = False
        self._capabilities = capabilities
        self._theme = capabilities.theme(config) if color or has_colors else None

    def prompt(self) -> Application[Any] | None:
        """Gives the running prompt that rows have to be printed above, if there is one."""
        app = running_app() if self._is_terminal else None
        return None if app is self._held_up else app

    def destination(self, *, is_shared: bool) -> Destination:
        """Describes the file as it is now. A terminal that `is_shared` gets final rows only."""
        columns = rows = 0
        if self._fd is not None:
            with suppress(OSError):
                columns, rows = os.get_terminal_size(self._fd)
        if not (columns and rows):
            columns, rows = shutil.get_terminal_size() if self._file.isatty() else (80, 24)
        width = self._width or columns
        if not self._is_live or is_shared or is_in_background(self._fd):
            return Destination(self._capabilities, self._theme, width, rows, width, room=0)
        room = max(1, rows - 1)
        return Destination(
            self._capabilities, self._theme, columns, rows, min(width, columns), room
        )

    def write(self, text: str) -> None:
        if text:
            encoding = getattr(self._file, "encoding", None) or "utf-8"
            with nullcontext() if self._fd is None else escape_codes_on(self._fd):
                self._file.write(text.encode(encoding, "replace").decode(encoding))
                self._file.flush()


def _blocked_app() -> Application[Any] | None:
    """Gives an application that would wait for the caller, who has its loop or its terminal."""
    if not (app := running_app()):
        return None
    from richinput.ui.toolkit.lending import is_lent
    from richinput.ui.transcript.waiting import is_on

    return app if is_on(app.loop) or is_lent(app) else None
