"""Tones down the colours of thinking, so that the answer stands out."""

from __future__ import annotations

import colorsys
from functools import lru_cache

from richinput.lines.theme import Color, Theme

Rgb = tuple[int, int, int]


@lru_cache(maxsize=1024)
def muted_role(role: str, theme: Theme) -> str:
    """`role` in italics, and in a quieter form of its own colour."""
    own, base = theme.look(role).foreground, theme.look("thinking").foreground
    if own is None or base is None or theme.depth <= 4:
        return f"{role} thinking"
    return f"{role} thinking fg:{mute(own, base, light=theme.background == 'light')}"


def mute(color: Color, base: Color, *, light: bool) -> str:
    """Keep the hue, halve the saturation, and stand out from the background no more than `base`."""
    hue, lightness, saturation = _hls(color)
    lightness = (max if light else min)(lightness, _hls(base)[1])
    channels = colorsys.hls_to_rgb(hue, lightness, saturation / 2)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def is_light(color: Color) -> bool:
    return _hls(color)[1] > 0.5


def _hls(color: Color) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(channel / 255 for channel in rgb(color)))


def rgb(color: Color) -> Rgb:
    """Palette entries are taken at xterm's usual values."""
    if isinstance(color, str):
        red, green, blue = bytes.fromhex(color[1:])
    elif color >= 232:
        red = green = blue = 8 + 10 * (color - 232)
    elif color >= 16:
        steps = ((color - 16) // place % 6 for place in (36, 6, 1))
        red, green, blue = (55 + 40 * step if step else 0 for step in steps)
    elif color in (7, 8):
        red = green = blue = 229 if color == 7 else 127
    else:
        red, green, blue = ((255 if color > 8 else 205) * (color >> bit & 1) for bit in range(3))
    return red, green, blue
