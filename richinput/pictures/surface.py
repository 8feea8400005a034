"""Chooses a terminal's picture protocol, and says how pictures may be shown in one place."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from richinput.config import Config
from richinput.lines.theme import Background
from richinput.media.jobs import Target
from richinput.terminal.capabilities import Capabilities, Passthrough
from richinput.terminal.graphics import MAX_CELLS

Protocol = Literal["kitty", "sixel", "iterm2"]
PROTOCOLS: tuple[Protocol, ...] = ("kitty", "sixel", "iterm2")

_VS_CODE = ("vscode", "xterm.js")
_NO_PLACEHOLDERS = "has pictures, but not kitty's placeholders"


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
    if terminal.multiplexer == "zellij":
        return Choice(None, f"Zellij {_NO_PLACEHOLDERS}: try RICHINPUT_GRAPHICS=sixel")
    if terminal.multiplexer:
        return Choice(None, f"{terminal.multiplexer} cannot pass pictures on")
    if _has_placeholders(terminal):
        return Choice("kitty")
    if terminal.is_name_sure and is_named(terminal, "iterm"):
        return Choice(None, "iTerm2 asks permission for each picture before 3.6.7: update it")
    # VS Code's cells are no whole number of pixels wide, so a sixel would spill over its own.
    is_wezterm = terminal.is_name_sure and is_named(terminal, "wezterm")
    if is_wezterm or (terminal.sixel and is_named(terminal, *_VS_CODE)):
        return Choice("iterm2")
    return _sixel(terminal)


def is_named(terminal: Capabilities, *names: str) -> bool:
    return terminal.name.lower().startswith(names)


def _has_placeholders(terminal: Capabilities) -> bool:
    """No query tells this: terminals that lack them also answer kitty's own with "OK"."""
    if not terminal.is_name_sure:
        return False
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
    if is_named(terminal, "warp"):
        return Choice(None, f"Warp {_NO_PLACEHOLDERS}: try RICHINPUT_GRAPHICS=iterm2")
    if not terminal.attributes:
        return Choice(None, "the terminal has not answered: RICHINPUT_GRAPHICS can name a protocol")
    return Choice(None, "the terminal offers no sixel, nor kitty's or iTerm2's pictures")


_INKS = {"dark": "#dddddd", "light": "#1c1c1c", None: "#808080"}
_FORMS: dict[Protocol | None, Literal["png", "sixel", "text"]] = {
    "kitty": "png",
    "iterm2": "png",
    "sixel": "sixel",
    None: "text",
}
# More colours than this make a photo slower to send, and hardly better.
_MOST_COLORS = 128
# xterm cuts a sixel off at this many pixels each way.
_XTERM_PIXELS = 1000
# How many sixel pictures each keeps. An older one leaves a hole.
_KEPT_BY_XTERM, _KEPT_BY_TMUX = 16, 9


class Surface(NamedTuple):
    graphics: Protocol | None = None
    depth: int = 8
    # The value of tmux's allow-passthrough, or None outside tmux.
    passthrough: Passthrough | None = None
    cell_width: int = 10
    cell_height: int = 20
    # The screen's height.
    rows: int = 24
    ink: str = _INKS[None]
    background: Background | None = None
    background_color: str | None = None
    sixel_colors: int = _MOST_COLORS
    max_pixels: int = 10_000
    # How many of its latest pictures the terminal keeps, or 0 if it keeps them all.
    kept_pictures: int = 0
    # What may be drawn as a picture.
    inline_math: bool = True
    display_math: bool = True
    images: bool = True
    mermaid: bool = True
    # Whether the rows go to scrollback, and are never drawn again.
    printing: bool = False
    # Whether the text is the user's own, into which a file may have been dropped.
    is_draft: bool = False
    # Each hint names the key for that action, if there is one.
    consent_hint: str = ""
    viewer_hint: str = ""

    @classmethod
    def of(
        cls, terminal: Capabilities, config: Config, rows: int, *, printing: bool = False
    ) -> Surface:
        graphics = choose(terminal, config).protocol
        in_tmux = terminal.multiplexer == "tmux"
        in_xterm = graphics == "sixel" and is_named(terminal, "xterm(")
        kept = _KEPT_BY_XTERM if in_xterm else 0
        if graphics == "sixel" and in_tmux:
            kept = _KEPT_BY_TMUX
        # tmux rounds 24-bit colours for a client without them, which would spoil a picture's id.
        is_rounded = in_tmux and not terminal.client_has_rgb
        background = terminal.theme(config).background
        return cls(
            graphics,
            depth=min(terminal.depth, 8) if is_rounded else terminal.depth,
            passthrough=terminal.passthrough if in_tmux else None,
            cell_width=terminal.metrics.cell_width,
            cell_height=terminal.metrics.cell_height,
            rows=rows,
            ink=terminal.foreground or _INKS[background],
            background=background,
            background_color=terminal.background_color,
            sixel_colors=min(terminal.sixel_colors or _MOST_COLORS, _MOST_COLORS),
            max_pixels=_XTERM_PIXELS if in_xterm else cls().max_pixels,
            kept_pictures=kept,
            inline_math=bool(graphics) and not kept,
            display_math=bool(graphics) and not (kept and printing),
            printing=printing,
            images=config.images,
            mermaid=config.mermaid,
        )

    @property
    def is_forgetful(self) -> bool:
        return self.kept_pictures > 0

    def target(self, columns: int, rows: int) -> Target:
        """Describes a drawing of at most this size, or as much of it as the terminal can show."""
        target = Target(
            max(1, min(columns, MAX_CELLS, self.max_pixels // self.cell_width)),
            max(1, min(rows, MAX_CELLS, self.max_pixels // self.cell_height)),
            self.cell_width,
            self.cell_height,
            _FORMS[self.graphics],
            self.ink,
            self.background,
        )
        if self.graphics == "sixel":
            return target._replace(ground=self.background_color, colors=self.sixel_colors)
        return target
