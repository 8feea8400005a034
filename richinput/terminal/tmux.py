"""Asks tmux which terminal it runs in, and what it lets through."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from richinput.terminal.capabilities import Capabilities, Passthrough
from richinput.text.controls import visible
from richinput.text.patterns import lazy_module

if TYPE_CHECKING:
    import subprocess
else:  # Only a program that runs in tmux needs it.
    subprocess = lazy_module("subprocess")

_VARIABLES = (
    "allow-passthrough", "extended-keys",
    "client_termfeatures", "client_termname", "client_termtype",
)  # fmt: skip
_PASSTHROUGH: dict[str, Passthrough] = {"1": "on", "on": "on", "all": "all"}


def run_tmux(*arguments: str, data: bytes = b"") -> str | None:
    """Runs a tmux command, which takes a few milliseconds, and returns what it printed.

    Returns None if the command failed, or if tmux is out of reach, as at the far end of SSH.
    """
    if not os.environ.get("TMUX"):
        return None
    try:
        done = subprocess.run(
            ["tmux", *arguments], input=data, capture_output=True, timeout=1, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return done.stdout.decode("ascii", "ignore").strip()


def ask_tmux() -> str:
    """Returns the answer that `with_tmux_answer` reads, or "" if there is none."""
    question = ";".join(f"#{{{name}}}" for name in _VARIABLES)
    # An option may be set for one pane. With an empty target, tmux picks the current one.
    return run_tmux("display-message", "-p", "-t", os.environ.get("TMUX_PANE", ""), question) or ""


def with_tmux_answer(capabilities: Capabilities, answer: str) -> Capabilities:
    parts = answer.split(";")
    if capabilities.multiplexer != "tmux" or len(parts) != len(_VARIABLES):
        return capabilities
    passthrough, extended_keys, features, term, version = parts
    return capabilities._replace(
        name=visible(version or term.removeprefix("xterm-")),
        is_name_sure=bool(version),
        passthrough=_PASSTHROUGH.get(passthrough, "off"),
        extended_keys=extended_keys in ("on", "always"),
        client_features=tuple(features.split(",")),
    )
