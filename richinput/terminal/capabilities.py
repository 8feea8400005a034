"""What a terminal can do: first a guess from the environment, then what it says of itself."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from richinput.config import Config
from richinput.lines.theme import Background, Theme
from richinput.text.metrics import Metrics, WidthRule

Graphics = Literal["kitty", "iterm2"]
Multiplexer = Literal["tmux", "screen", "zellij"]

_COLOR = re.compile(r"\x1b\]1([01]);rgba?:" + "/".join(["([0-9a-fA-F]{1,4})"] * 3))
_VERSION = re.compile(r"\x1bP>\|([ -~]{1,80})\x1b\\")
_CELL_SIZE = re.compile(r"\x1b\[6;([1-9]\d{0,2});([1-9]\d{0,2})t")
_CLUSTER_MODE = re.compile(r"\x1b\[\?2027;([0-4])\$y")
_KEYBOARD = re.compile(r"\x1b\[\?\d+u")
_ATTRIBUTES = re.compile(r"\x1b\[\?[\d;]*c")


def is_last_reply(sequence: str) -> bool:
    """Terminals answer in order, and all of them answer the last of our queries."""
    return bool(_ATTRIBUTES.fullmatch(sequence))


@dataclass(frozen=True)
class Capabilities:
    """`name` is the terminal's own, with its version if known; under tmux, the outer one's."""

    depth: int = 8
    background: Background | None = None
    foreground: str | None = None
    metrics: Metrics = field(default_factory=Metrics)
    name: str = ""
    multiplexer: Multiplexer | None = None
    passthrough: bool = False
    graphics_allowed: bool = True
    kitty_keyboard: bool = False
    utf8: bool = True
    dumb: bool = False

    @classmethod
    def from_environment(cls, environ: Mapping[str, str] = os.environ) -> Capabilities:
        term = environ.get("TERM", "").lower()
        multiplexer = _multiplexer(environ)
        locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
        guess = cls(
            depth=_depth(environ),
            background=_background(environ.get("COLORFGBG", "")),
            multiplexer=multiplexer,
            graphics_allowed=environ.get("RICHINPUT_GRAPHICS", "").strip().lower() != "off",
            utf8=_is_utf8(locale),
            dumb=term in ("dumb", "unknown"),
        )
        if multiplexer:
            return guess._named(multiplexer)
        if term in ("xterm-kitty", "xterm-ghostty", "linux"):
            return guess._named(term.removeprefix("xterm-"))
        return guess._named(environ.get("TERM_PROGRAM") or environ.get("LC_TERMINAL") or "")

    @property
    def graphics(self) -> Graphics | None:
        """The picture protocol: "kitty" only where its Unicode placeholders work."""
        return None if self.why_no_graphics else _protocol(self.name)

    @property
    def why_no_graphics(self) -> str:
        """Empty if there are graphics."""
        if not self.graphics_allowed:
            return "RICHINPUT_GRAPHICS is off"
        if self.dumb or not self.utf8:
            return "the terminal is dumb or its locale is not UTF-8"
        if self.multiplexer == "tmux" and not self.passthrough:
            return "tmux holds pictures back: run `tmux set -g allow-passthrough on`"
        if self.multiplexer not in (None, "tmux"):
            return f"{self.multiplexer} cannot pass pictures on"
        protocol = _protocol(self.name)
        if not protocol or (self.multiplexer and protocol != "kitty"):
            return "pictures need kitty 0.28 or later, or Ghostty; or iTerm2 for printed output"
        if protocol == "kitty" and self.depth < 8:
            return "pictures need 256 colours, and NO_COLOR unset"
        return ""

    @property
    def queries(self) -> str:
        """What to ask the terminal; empty for those that would print the questions."""
        if self.dumb or self.name == "linux":
            return ""
        mode = "" if self.name == "Apple_Terminal" else "\x1b[?2027$p"
        return f"\x1b[>q\x1b]10;?\x1b\\\x1b]11;?\x1b\\\x1b[16t{mode}\x1b[?u\x1b[c"

    def theme(self, config: Config) -> Theme:
        return Theme(self.background if config.theme == "auto" else config.theme, self.depth)

    def with_reply(self, sequence: str) -> Capabilities:
        """Add what a reply to `queries` says. Any other sequence changes nothing."""
        if match := _COLOR.match(sequence):
            rgb = [int(part, 16) * 255 // (16 ** len(part) - 1) for part in match.groups()[1:]]
            if match[1] == "0":
                return replace(self, foreground="#" + bytes(rgb).hex())
            brightness = 0.299 * rgb[0] + 0.587 * rgb[1] + 0.114 * rgb[2]
            return replace(self, background="light" if brightness > 127 else "dark")
        if match := _VERSION.fullmatch(sequence):
            for multiplexer in ("tmux", "zellij"):
                if match[1].lower().startswith(multiplexer):
                    if self.multiplexer == multiplexer:
                        return self
                    return replace(self, multiplexer=multiplexer)._named(multiplexer)
            # The terminal itself answered, whatever variables it inherited.
            return replace(self, multiplexer=None, passthrough=False)._named(match[1])
        if match := _CELL_SIZE.fullmatch(sequence):
            size = replace(self.metrics, cell_height=int(match[1]), cell_width=int(match[2]))
            return replace(self, metrics=size)
        if (match := _CLUSTER_MODE.fullmatch(sequence)) and match[1] != "0":
            return self._measuring("clusters" if match[1] in "13" else "code-points")
        if _KEYBOARD.fullmatch(sequence):
            return replace(self, kitty_keyboard=True)
        return self

    def _named(self, name: str) -> Capabilities:
        lower = name.lower()
        rule: WidthRule = "code-points"
        if lower.startswith("kitty") and not _is_at_least(name, (0, 42)):
            rule = "unjoined"
        elif lower.startswith(("kitty", "ghostty", "iterm", "wezterm")):
            rule = "clusters"
        elif lower == "tmux":
            rule = "joiners"
        return replace(self, name=name)._measuring(rule)

    def _measuring(self, rule: WidthRule) -> Capabilities:
        return replace(self, metrics=replace(self.metrics, width_rule=rule))


def _is_at_least(name: str, wanted: tuple[int, int]) -> bool:
    """A version that is not known is taken to be recent."""
    version = tuple(map(int, re.findall(r"\d+", name)))
    return not version or version >= wanted


def _protocol(name: str) -> Graphics | None:
    name = name.lower()
    if name.startswith("kitty"):
        return "kitty" if _is_at_least(name, (0, 28)) else None
    if name.startswith("ghostty"):
        return "kitty"
    return "iterm2" if name.startswith(("iterm", "wezterm")) else None


def _multiplexer(environ: Mapping[str, str]) -> Multiplexer | None:
    term = environ.get("TERM", "")
    if environ.get("TMUX") or term.startswith("tmux"):
        return "tmux"
    if environ.get("ZELLIJ"):
        return "zellij"
    return "screen" if environ.get("STY") or term.startswith("screen") else None


def _is_utf8(locale: str) -> bool:
    """A locale that names no character set gets the benefit of the doubt."""
    charset = locale.partition(".")[2].lower().replace("-", "")
    return charset.startswith("utf8") if charset else locale not in ("C", "POSIX")


def _depth(environ: Mapping[str, str]) -> int:
    term = environ.get("TERM", "").lower()
    if environ.get("NO_COLOR") or term in ("dumb", "unknown"):
        return 1
    if environ.get("COLORTERM", "").lower() in ("truecolor", "24bit") or term.endswith("-direct"):
        return 24
    basic = term in ("linux", "ansi", "eterm-color") or term.endswith("-16color")
    return 4 if basic or re.fullmatch(r"vt\d+", term) else 8


def _background(colorfgbg: str) -> Background | None:
    entry = colorfgbg.rpartition(";")[2]
    if entry not in map(str, range(16)):
        return None
    return "light" if int(entry) == 7 or int(entry) > 8 else "dark"
