"""Pixels as text: each cell shows two, one above the other."""

from __future__ import annotations

from itertools import groupby

from PIL import Image

from richinput.lines.model import Span, Spans

# Every distinct colour costs the host a style lookup, which it then keeps.
_COLORS = 96
_LEVELS = [level & 0xF8 | level >> 5 for level in range(256)]


def half_blocks(image: Image.Image) -> tuple[Spans, ...]:
    """An RGBA image of even height as rows of cells. Clear pixels keep the terminal's ground."""
    rgb = image.convert("RGB").quantize(_COLORS).convert("RGB").point(_LEVELS * 3).tobytes()
    colors = [
        rgb[index * 3 : index * 3 + 3].hex() if alpha >= 96 else None
        for index, alpha in enumerate(image.getchannel("A").tobytes())
    ]
    lines = [colors[start : start + image.width] for start in range(0, len(colors), image.width)]
    return tuple(
        tuple(_run(*pair, len(list(run))) for pair, run in groupby(zip(upper, lower, strict=True)))
        for upper, lower in zip(lines[::2], lines[1::2], strict=True)
    )


def _run(upper: str | None, lower: str | None, length: int) -> Span:
    if upper and lower:
        return Span("▀" * length, f"picture fg:#{upper} bg:#{lower}")
    if upper or lower:
        return Span(("▀" if upper else "▄") * length, f"picture fg:#{upper or lower}")
    return Span(" " * length, "picture")
