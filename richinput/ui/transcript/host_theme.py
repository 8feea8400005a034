"""A theme that follows the host's style, so that printed rows look as the live ones did."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from prompt_toolkit.styles import ANSI_COLOR_NAMES, BaseStyle, DummyStyle

from richinput.lines.styles import style_of
from richinput.lines.theme import Color, Look, Theme


@dataclass(frozen=True)
class HostTheme(Theme):
    style: BaseStyle = field(default_factory=DummyStyle, compare=False)
    style_version: Hashable = None

    def look(self, role: str) -> Look:
        return _look(self, role)


@lru_cache(maxsize=4096)
def _look(theme: HostTheme, role: str) -> Look:
    own = Theme(theme.background, theme.depth)
    if "picture" in role.split():  # Its colour may be a picture's id.
        return own.look(role)
    attrs = theme.style.get_attrs_for_style_str(style_of(role, own))
    colors = (_color(attrs.color), _color(attrs.bgcolor)) if theme.depth > 1 else (None, None)
    return Look(*colors, *map(bool, (attrs.bold, attrs.italic, attrs.underline, attrs.strike)))


def _color(name: str | None) -> Color | None:
    if not name or name.endswith("default"):
        return None
    return ANSI_COLOR_NAMES.index(name) - 1 if name in ANSI_COLOR_NAMES else f"#{name.lower()}"
