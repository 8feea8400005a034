"""Asks tmux which terminal it runs in, and whether it lets pictures through."""

from __future__ import annotations

import os
import subprocess
from dataclasses import replace

from richinput.terminal.capabilities import Capabilities

_FORMAT = "#{allow-passthrough};#{client_termname};#{client_termtype}"


def ask_tmux() -> str:
    """Runs tmux, which takes a few milliseconds. Returns "" outside tmux, or if that fails."""
    if not os.environ.get("TMUX"):
        return ""
    command = ["tmux", "display-message", "-p", _FORMAT]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=1)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode("ascii", "ignore").strip()


def with_tmux_answer(capabilities: Capabilities, answer: str) -> Capabilities:
    if capabilities.multiplexer != "tmux" or answer.count(";") != 2 or not answer.isprintable():
        return capabilities
    passthrough, term, version = answer.split(";")
    name = version or term.removeprefix("xterm-")
    return replace(capabilities, name=name, passthrough=passthrough in ("1", "on", "all"))
