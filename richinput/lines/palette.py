"""The colours of a terminal's palette, at xterm's usual values."""

from __future__ import annotations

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
