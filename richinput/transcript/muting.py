"""Tones down the colours of thinking, so that the answer stands out."""

from __future__ import annotations

import colorsys
from functools import lru_cache

from richinput.lines.palette import rgb
from richinput.lines.theme import Color, Theme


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
