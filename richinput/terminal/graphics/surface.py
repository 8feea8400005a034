"""How pictures may be shown in one place, given the terminal and the settings."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple

from richinput.config import Config
from richinput.lines.theme import Background
from richinput.media.jobs import Canvas
from richinput.terminal.graphics.kitty import MAX_CELLS

if TYPE_CHECKING:
    from richinput.terminal.capabilities import Capabilities

_INKS = {"dark": "#dddddd", "light": "#1c1c1c", None: "#808080"}
_FORMS: dict[str | None, Literal["png", "strips", "text"]] = {
    "kitty": "png",
    "iterm2": "strips",
    None: "text",
}


class Surface(NamedTuple):
    """`rows` is the screen's height. A hint names the key for that action, if there is one."""

    graphics: Literal["kitty", "iterm2"] | None = None
    depth: int = 8
    tmux: bool = False
    cell_width: int = 10
    cell_height: int = 20
    rows: int = 24
    ink: str = _INKS[None]
    background: Background | None = None
    images: bool = True
    mermaid: bool = True
    consent_hint: str = ""
    viewer_hint: str = ""

    @classmethod
    def of(
        cls, capabilities: Capabilities, config: Config, rows: int, *, printing: bool = False
    ) -> Surface:
        """`printing` is for rows that go to scrollback and are never drawn again."""
        graphics = None if config.graphics == "off" else capabilities.graphics
        tmux = capabilities.multiplexer == "tmux"
        if graphics == "iterm2" and (tmux or not printing):
            graphics = None
        if capabilities.depth < 8:  # Too few colours to carry an id.
            graphics = None
        background = capabilities.theme(config).background
        return cls(
            graphics,
            capabilities.depth,
            tmux,
            capabilities.metrics.cell_width,
            capabilities.metrics.cell_height,
            rows,
            capabilities.foreground or _INKS[background],
            background,
            config.images,
            config.mermaid,
        )

    def canvas(self, columns: int, rows: int) -> Canvas:
        return Canvas(
            max(1, min(columns, MAX_CELLS)),
            max(1, min(rows, MAX_CELLS)),
            self.cell_width,
            self.cell_height,
            _FORMS[self.graphics],
            self.ink,
            self.background,
        )
