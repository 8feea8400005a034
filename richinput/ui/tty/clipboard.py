"""Copies text to the system's clipboard, and says honestly how far it got."""

from __future__ import annotations

import base64
import os
import sys
from subprocess import DEVNULL, SubprocessError, run
from typing import Any

from prompt_toolkit.application import Application

from richinput.terminal.capabilities import Capabilities
from richinput.terminal.device import terminal_fd
from richinput.terminal.tmux import run_tmux
from richinput.ui.tty.link import TerminalLink

# Each desktop's own program, with the variable that shows that the desktop is there.
_PROGRAMS = (
    ("WAYLAND_DISPLAY", ["wl-copy"]),
    ("DISPLAY", ["xclip", "-selection", "clipboard"]),
    ("DISPLAY", ["xsel", "--input", "--clipboard"]),
)
# These obey OSC 52 by default. Others say so by attribute 52.
_KNOWN_TO_COPY = ("kitty", "ghostty", "wezterm", "foot", "windows terminal")


def copy(app: Application[Any], text: str, what: str = "") -> str:
    """Copies `text` to the application's clipboard and the system's, and returns a notice.

    The notice is a sentence such as "Copied 3 lines.", where `what` is "3 lines". A terminal never
    confirms a copy, so the notice has a caveat unless something is known to have taken the text.
    """
    app.clipboard.set_text(text)
    data = text.encode(errors="replace")
    link = TerminalLink.of(app)
    is_real = terminal_fd(app.output) is not None
    if is_real and link.capabilities.multiplexer == "tmux" and _copy_through_tmux(data):
        is_passed_on = "clipboard" in link.capabilities.client_features
        caveat = _terminal_caveat(link.capabilities) if is_passed_on else " to tmux's buffer only"
    else:
        link.send(f"\x1b]52;c;{base64.b64encode(data).decode()}\x07")
        caveat = _osc_caveat(link.capabilities)
    if caveat and is_real and _copy_on_this_desktop(data):
        caveat = ""
    return f"Copied {what}".rstrip() + f"{caveat}."


def _osc_caveat(terminal: Capabilities) -> str:
    if terminal.multiplexer == "tmux":
        return ", if tmux has set-clipboard on"
    if terminal.multiplexer == "screen":
        return " within this program only"
    return _terminal_caveat(terminal)


def _terminal_caveat(terminal: Capabilities) -> str:
    is_known = "52" in terminal.attributes or terminal.name.lower().startswith(_KNOWN_TO_COPY)
    return "" if is_known else ", if the terminal allows it"


def _copy_through_tmux(data: bytes) -> bool:
    """By default tmux drops a program's OSC 52, but it sends its own when asked this way."""
    return run_tmux("load-buffer", "-w", "-", data=data) is not None


def _copy_on_this_desktop(data: bytes) -> bool:
    commands = [command for variable, command in _PROGRAMS if os.environ.get(variable)]
    if sys.platform == "darwin" and not os.environ.get("SSH_CONNECTION"):
        commands = [["pbcopy"]]
    for command in commands:
        try:
            # These programs leave a child to serve the text, which must outlive the terminal.
            run(
                command, input=data, stdout=DEVNULL, stderr=DEVNULL,
                timeout=1, check=True, start_new_session=True,
            )  # fmt: skip
        except (OSError, SubprocessError):
            continue
        return True
    return False
