"""How pictures may be shown in one place, given the terminal and the settings."""

from __future__ import annotations

from typing import Literal, NamedTuple

from richinput.config import Config
from richinput.lines.theme import Background
from richinput.media.jobs import Target
from richinput.pictures.protocols import Protocol, choose, is_named
from richinput.terminal.capabilities import Capabilities, Passthrough
from richinput.terminal.graphics.kitty import MAX_CELLS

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
    # Whether the terminal keeps only its latest few pictures, and leaves holes for the others.
    is_forgetful: bool = False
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
        is_forgetful = in_xterm or (graphics == "sixel" and in_tmux)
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
            is_forgetful=is_forgetful,
            inline_math=bool(graphics) and not is_forgetful,
            display_math=bool(graphics) and not (is_forgetful and printing),
            printing=printing,
            images=config.images,
            mermaid=config.mermaid,
        )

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
