"""What each role looks like, and the colours of a terminal's palette."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, NamedTuple

# "#rrggbb", or a palette entry: 0 to 15 follow the terminal's own scheme.
Color = str | int
Background = Literal["dark", "light"]


class Look(NamedTuple):
    foreground: Color | None = None
    background: Color | None = None
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strike: bool = False


class _Ink(NamedTuple):
    dark: Color
    light: Color
    unknown: Color  # A mid tone, readable on either background.
    basic: Color  # For 16 colours.


_INKS = {
    "blue": _Ink("#5fafff", "#005fd7", "#0087d7", 12),
    "cyan": _Ink("#5fd7d7", "#005f87", "#008787", 6),
    "green": _Ink("#87d787", "#005f00", "#5f875f", 2),
    "purple": _Ink("#d7afff", "#8700af", "#af5fd7", 5),
    "amber": _Ink("#ffaf5f", "#af5f00", "#af5f00", 3),
    "red": _Ink("#ff8787", "#d70000", "#d75f5f", 1),
    "grey": _Ink("#949494", "#6c6c6c", "#808080", 8),
    "faint": _Ink("#6c6c6c", "#a8a8a8", "#808080", 8),
}
# A background just off the terminal's own, which is used only where that is known.
_PANELS = {"dark": "#303030", "light": "#e4e4e4"}

# Each role's ink and attributes.
ROLES = {
    "heading": "blue bold",
    "heading.1": "blue bold",
    "heading.3": "purple bold italic",
    "heading.minor": "purple italic",
    "heading.rule": "blue",
    "strong": "bold",
    "emphasis": "italic",
    "strike": "strike",
    "underline": "underline",
    "highlight": "amber bold panel",
    "key": "purple bold panel",
    "literal": "green",
    "link": "blue underline",
    "link.target": "grey",
    "code": "amber",
    "math": "cyan",
    "math.stale": "grey",
    "math.faulty": "red underline",
    "floating": "panel",
    "marker": "blue",
    "task.done": "green",
    "markup": "grey",
    "border": "faint",
    "label": "grey",
    "error": "red",
    "table.header": "bold",
    "alert.note": "blue",
    "alert.tip": "green",
    "alert.important": "purple",
    "alert.warning": "amber",
    "alert.caution": "red",
    "token.keyword": "purple",
    "token.name": "blue",
    "token.type": "cyan",
    "token.string": "green",
    "token.number": "amber",
    "token.comment": "grey italic",
    "token.inserted": "green",
    "token.deleted": "red",
    "thinking": "grey italic",
    "user": "green bold",
    "tool": "purple",
    "picture": "",
}


@dataclass(frozen=True)
class Theme:
    """`depth` is in bits: 1 (no colour), 4, 8 or 24. With `links`, printed links can be clicked."""

    background: Background | None = None
    depth: int = 8
    links: bool = field(default=True, kw_only=True)

    def look(self, role: str) -> Look:
        """The look of a span's `role`. Unknown words add nothing."""
        return _look(self, role)

    def _ink(self, name: str) -> Color:
        ink = _INKS[name]
        if self.depth <= 4:
            return ink.basic
        return {"dark": ink.dark, "light": ink.light, None: ink.unknown}[self.background]


@lru_cache(maxsize=4096)
def _look(theme: Theme, role: str) -> Look:
    colors: dict[str, Color] = {}
    attributes: set[str] = set()
    for word in role.split():
        if word.startswith(("fg:", "bg:")):
            colors[word[:2]] = int(word[3:]) if word[3:].isdigit() else word[3:]
        for part in ROLES.get(word, "").split():
            if part in _INKS:
                colors["fg"] = theme._ink(part)
            elif part == "panel" and theme.background and theme.depth > 4:
                colors["bg"] = _PANELS[theme.background]
            else:
                attributes.add(part)
    if theme.depth == 1:
        colors.clear()
    flags = (name in attributes for name in ("bold", "italic", "underline", "strike"))
    return Look(colors.get("fg"), colors.get("bg"), *flags)


# The palette, at xterm's usual values.
_LEVELS = (0, 95, 135, 175, 215, 255)
_BASIC = (
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 "
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)
_PALETTE = (
    *(tuple(bytes.fromhex(color)) for color in _BASIC.split()),
    *((red, green, blue) for red in _LEVELS for green in _LEVELS for blue in _LEVELS),
    *((grey, grey, grey) for grey in range(8, 248, 10)),
)
ENTRIES = {channels: entry for entry, channels in enumerate(_PALETTE)}


def rgb(color: str | int) -> tuple[int, ...]:
    """The channels of "#rrggbb" or of a palette entry."""
    return tuple(bytes.fromhex(color[1:])) if isinstance(color, str) else _PALETTE[color]
