"""Encodes painted pixels for the terminal: as PNG, as sixel, or as half blocks of text."""

from __future__ import annotations

import io
import re
from collections.abc import Sequence
from itertools import groupby

from PIL import Image

from richinput.lines.model import Span, Spans
from richinput.media.jobs import Crop, Drawing, Target

# tmux drops an escape sequence that is longer than 1 MiB.
_MAX_SIXEL_LENGTH = 1_000_000
# A pixel that is less opaque than this is left clear.
_FAINT, _HALF = 8, 128
_FEW_COLORS = 4096
_SAMPLE = 96, 96


def encoded(image: Image.Image, drawing: Drawing, target: Target) -> Drawing:
    """Returns `drawing` with the pixels of an RGBA image that covers its cells."""
    if target.form != "sixel":
        return _with_pixels(drawing, image)
    colors = target.colors
    while True:
        result = _with_pixels(drawing, _with_palette(image, colors, target.ground))
        if len(result.sixel) <= _MAX_SIXEL_LENGTH or colors <= 2:
            return result
        colors //= 2


def cropped(crop: Crop) -> Drawing:
    """The part keeps the palette of the whole, so no seam shows between two parts."""
    image, (left, top, columns, rows) = Image.open(io.BytesIO(crop.whole.png)), crop.part
    width, height = image.width / crop.whole.columns, image.height / crop.whole.rows
    box = left * width, top * height, (left + columns) * width, (top + rows) * height
    return _with_pixels(Drawing(columns, rows), image.crop(box))


def _with_palette(image: Image.Image, colors: int, ground: str | None) -> Image.Image:
    """Sixel has no partly clear pixels. They are blended with `ground` if that is known."""
    flat = image
    if ground:
        flat = Image.alpha_composite(Image.new("RGBA", image.size, ground), image)
    flat = flat.convert("RGB")
    if flat.getcolors(_FEW_COLORS):
        indexed = flat.quantize(colors)
    else:  # A sample of a photo gives as good a palette, in a small part of the time.
        sample = flat.resize(_SAMPLE, Image.Resampling.NEAREST).quantize(colors)
        indexed = flat.quantize(palette=sample, dither=Image.Dither.NONE)
    palette = indexed.getpalette() or []
    indexed.putpalette(palette + [0] * (768 - len(palette)))  # Or PNG would cut CLEAR's bits off.
    least = _FAINT if ground else _HALF
    indexed.paste(CLEAR, mask=image.getchannel("A").point(lambda a: 255 * (a < least)))
    return indexed


def _with_pixels(drawing: Drawing, image: Image.Image) -> Drawing:
    """An image with a palette is meant for sixel. Its PNG is kept to cut parts from."""
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    palette = image.getpalette()
    text = to_sixel(image.tobytes(), image.width, palette) if palette else ""
    return drawing._replace(png=stream.getvalue(), sixel=text)


# A pixel of this value is left as the terminal has it.
CLEAR = 255

_BAND = 6
# A character is 63 plus one bit for each pixel of its column, the lowest bit on top.
_CHARACTERS = bytes((63 + bits) % 256 for bits in range(256))
_REPEAT = re.compile(rb"(.)\1{3,}")


def to_sixel(pixels: bytes, width: int, palette: Sequence[int]) -> str:
    """Returns the escape sequence that draws `pixels` from the cursor.

    Sixel has bands six pixels high, in which each colour is drawn as one line of text.
    `pixels` holds a colour's number for each pixel, row by row. `palette` holds the red, green and
    blue of each colour, from 0 to 255.
    """
    # Unused numbers are defined too, or tmux would pass on a definition that is not valid.
    colors = range(max(set(pixels) - {CLEAR}, default=0) + 1)
    definitions = "".join(
        f"#{color};2;" + ";".join(str(round(part / 2.55)) for part in palette[3 * color :][:3])
        for color in colors
    )
    rows = [pixels[start : start + width] for start in range(0, len(pixels), width)]
    bands = [_band(rows[top : top + _BAND]) for top in range(0, len(rows), _BAND)]
    # The 1 after "P0;" keeps clear pixels clear, and the quoted 1;1 makes pixels square.
    return f'\x1bP0;1;0q"1;1;{width};{len(rows)}{definitions}{"-".join(bands)}\x1b\\'


def _band(rows: list[bytes]) -> str:
    lines = []
    for color in sorted(set().union(*rows) - {CLEAR}):
        is_color = bytes(color) + b"\1" + bytes(255 - color)
        # As one long integer, a whole row's bits are shifted into place at once.
        bits = sum(
            int.from_bytes(row.translate(is_color), "big") << y for y, row in enumerate(rows)
        )
        line = bits.to_bytes(len(rows[0]), "big").rstrip(b"\0").translate(_CHARACTERS)
        lines.append(b"#%d%s" % (color, _REPEAT.sub(_repeated, line)))
    return b"$".join(lines).decode()


def _repeated(run: re.Match[bytes]) -> bytes:
    return b"!%d%s" % (len(run[0]), run[1])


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
