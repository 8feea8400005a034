"""Chooses the picture protocol for a terminal, or says what would give it one."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from richinput.config import Config
from richinput.terminal.capabilities import Capabilities

Protocol = Literal["kitty", "sixel", "iterm2"]
PROTOCOLS: tuple[Protocol, ...] = ("kitty", "sixel", "iterm2")

_VS_CODE = ("vscode", "xterm.js")


class Choice(NamedTuple):
    """A protocol, or else a sentence for the user. "kitty" means its Unicode placeholders."""

    protocol: Protocol | None
    advice: str = ""


def choose(terminal: Capabilities, config: Config) -> Choice:
    """RICHINPUT_GRAPHICS outranks `Config.graphics`, except that either can turn pictures off."""
    if terminal.forced_graphics == "off":
        return Choice(None, "RICHINPUT_GRAPHICS is off: unset it")
    if config.graphics == "off":
        return Choice(None, "graphics is off: change it with `richinput settings`")
    if terminal.dumb or not terminal.utf8:
        return Choice(None, "the terminal is dumb or its locale is not UTF-8")
    if terminal.depth < 8:
        return Choice(None, "pictures need 256 colours, and NO_COLOR unset")
    for wanted in (terminal.forced_graphics, config.graphics):
        for protocol in PROTOCOLS:
            # tmux could not put an iTerm2 picture in its place.
            if wanted == protocol and (protocol, terminal.multiplexer) != ("iterm2", "tmux"):
                return Choice(protocol)
    if terminal.multiplexer == "tmux":
        return _in_tmux(terminal)
    if terminal.multiplexer:
        return Choice(None, f"{terminal.multiplexer} cannot pass pictures on")
    if _has_placeholders(terminal):
        return Choice("kitty")
    # VS Code's cells are no whole number of pixels wide, so a sixel would spill over its own.
    if is_named(terminal, "iterm", "wezterm") or (terminal.sixel and is_named(terminal, *_VS_CODE)):
        return Choice("iterm2")
    return _sixel(terminal)


def is_named(terminal: Capabilities, *names: str) -> bool:
    return terminal.name.lower().startswith(names)


def _has_placeholders(terminal: Capabilities) -> bool:
    """No query tells this: terminals that lack them also answer kitty's own with "OK"."""
    version = tuple(map(int, re.findall(r"(?<![a-zA-Z\d])\d+", terminal.name)))
    if is_named(terminal, "kitty"):
        return not version or version >= (0, 28)
    return is_named(terminal, "ghostty") or (is_named(terminal, "iterm") and version >= (3, 6, 7))


def _in_tmux(terminal: Capabilities) -> Choice:
    if _has_placeholders(terminal):
        if terminal.passthrough != "off":
            return Choice("kitty")
        return Choice(None, "tmux holds pictures back: run `tmux set -g allow-passthrough on`")
    if terminal.sixel:
        return _sixel(terminal)
    if "sixel" in terminal.client_features:
        return Choice(None, "this tmux has no sixel: it needs 3.4 or later, built with it")
    return Choice(
        None,
        "tmux knows of no pictures in this terminal: if it has sixel, "
        "run `tmux set -as terminal-features '*:sixel'` and attach again",
    )


def _sixel(terminal: Capabilities) -> Choice:
    if is_named(terminal, "konsole"):
        return Choice(None, "Konsole does not erase a picture when text is written over it")
    if terminal.sixel and terminal.knows_cell_size:
        return Choice("sixel")
    if terminal.sixel:
        return Choice(
            None, "the terminal does not tell its cell size: try RICHINPUT_GRAPHICS=sixel"
        )
    if is_named(terminal, *_VS_CODE):
        return Choice(None, "turn on terminal.integrated.enableImages in VS Code's settings")
    if is_named(terminal, "xterm("):
        return Choice(None, "start xterm with `-ti vt340`")
    if is_named(terminal, "windows terminal"):
        return Choice(None, "update Windows Terminal to 1.22 or later")
    return Choice(None, "the terminal offers no sixel, nor kitty's or iTerm2's pictures")
