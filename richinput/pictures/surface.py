"""How pictures may be shown in one place, given the terminal and the settings."""

from __future__ import annotations

from typing import Literal, NamedTuple

from richinput.config import Config
from richinput.lines.theme import Background
from richinput.media.jobs import Target
from richinput.pictures.protocols import Protocol, choose
from richinput.terminal.capabilities import Capabilities
from richinput.terminal.graphics.kitty import MAX_CELLS

_INKS = {"dark": "#dddddd", "light": "#1c1c1c", None: "#808080"}
_FORMS: dict[str | None, Literal["png", "strips", "text"]] = {
    "kitty": "png",
    "iterm2": "strips",
    None: "text",
}


class Surface(NamedTuple):
    """`rows` is the screen's height. A hint names the key for that action, if there is one."""

    graphics: Protocol | None = None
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
        graphics = None if config.graphics == "off" else choose(capabilities).protocol
        if capabilities.depth < 8 or (graphics == "iterm2" and not printing):
            graphics = None
        background = capabilities.theme(config).background
        return cls(
            graphics,
            capabilities.depth,
            capabilities.multiplexer == "tmux",
            capabilities.metrics.cell_width,
            capabilities.metrics.cell_height,
            rows,
            capabilities.foreground or _INKS[background],
            background,
            config.images,
            config.mermaid,
        )

    def target(self, columns: int, rows: int) -> Target:
        return Target(
            max(1, min(columns, MAX_CELLS)),
            max(1, min(rows, MAX_CELLS)),
            self.cell_width,
            self.cell_height,
            _FORMS[self.graphics],
            self.ink,
            self.background,
        )
