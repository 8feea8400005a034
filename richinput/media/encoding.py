"""Encodes painted pixels for the terminal, whole or in part, inside the worker."""

from __future__ import annotations

import io

from PIL import Image

from richinput.media import sixel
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
    indexed.paste(sixel.CLEAR, mask=image.getchannel("A").point(lambda a: 255 * (a < least)))
    return indexed


def _with_pixels(drawing: Drawing, image: Image.Image) -> Drawing:
    """An image with a palette is meant for sixel. Its PNG is kept to cut parts from."""
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    palette = image.getpalette()
    text = sixel.encode(image.tobytes(), image.width, palette) if palette else ""
    return drawing._replace(png=stream.getvalue(), sixel=text)
