"""Chooses the picture protocol for a terminal, or says why there is none."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from richinput.terminal.capabilities import Capabilities

Protocol = Literal["kitty", "iterm2"]


class Choice(NamedTuple):
    protocol: Protocol | None
    advice: str = ""


def choose(terminal: Capabilities) -> Choice:
    if not terminal.graphics_allowed:
        return Choice(None, "RICHINPUT_GRAPHICS is off")
    if terminal.dumb or not terminal.utf8:
        return Choice(None, "the terminal is dumb or its locale is not UTF-8")
    if terminal.multiplexer == "tmux" and not terminal.passthrough:
        return Choice(None, "tmux holds pictures back: run `tmux set -g allow-passthrough on`")
    if terminal.multiplexer not in (None, "tmux"):
        return Choice(None, f"{terminal.multiplexer} cannot pass pictures on")
    if _is(terminal, "kitty", 0, 28) or _is(terminal, "ghostty"):
        if terminal.depth < 8:
            return Choice(None, "pictures need 256 colours, and NO_COLOR unset")
        return Choice("kitty")
    if (_is(terminal, "iterm") or _is(terminal, "wezterm")) and not terminal.multiplexer:
        return Choice("iterm2")
    return Choice(
        None, "pictures need kitty 0.28 or later, or Ghostty; or iTerm2 for printed output"
    )


def _is(terminal: Capabilities, name: str, *since: int) -> bool:
    """Says whether it has this name and at least this version. An unknown version is recent."""
    version = tuple(map(int, re.findall(r"\d+", terminal.name)))
    return terminal.name.lower().startswith(name) and (not version or version >= since)
