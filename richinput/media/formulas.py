"""Paints typeset formulas, and sizes them to sit among the terminal's text."""

from __future__ import annotations

import math

from PIL import Image, ImageColor, ImageDraw

from richinput.media.jobs import Fit, PictureError, Target, fit
from richinput.media.outlines import EM, Contour, Outline, area

# In cell heights.
_DISPLAY_EM = 1.0
_INLINE_EM = 0.92
_BASELINE = 0.8
_BASELINE_PLAY = 0.08
_DISPLAY_MARGIN = 0.3

# A formula that would have to shrink further reads better as text.
_MIN_DISPLAY_SCALE = 0.6
_MIN_INLINE_SCALE = 0.7
_SQUEEZE = 0.93
_SAMPLES = 3


class Formula:
    def __init__(self, outline: Outline, ink: str, margin: float = 0) -> None:
        self._outline = outline
        self._ink = ink
        self._left, self._top = outline.left - margin, outline.top + margin
        self.size = outline.right + margin - self._left, self._top - outline.bottom + margin

    def fit_display(self, target: Target) -> Fit:
        natural = _DISPLAY_EM * target.cell_height / EM
        fitted = fit(self.size, natural, target, _DISPLAY_MARGIN * target.cell_height)
        if fitted.scale < _MIN_DISPLAY_SCALE * natural:
            raise PictureError("too large for the window")
        return fitted

    def fit_inline(self, target: Target) -> Fit:
        """One row, on the text's baseline or as near to it as subscripts allow."""
        row, (width, height) = target.cell_height, self.size
        ascent, descent = max(1, self._outline.top), max(1, -self._outline.bottom)
        natural = _INLINE_EM * row / EM
        scale = min(
            natural,
            row / height,
            (_BASELINE + _BASELINE_PLAY) * row / ascent,
            (1 - _BASELINE + _BASELINE_PLAY) * row / descent,
        )
        columns = math.ceil(width * scale / target.cell_width)
        tighter = (columns - 1) * target.cell_width / width
        if tighter >= max(_SQUEEZE * scale, _MIN_INLINE_SCALE * natural):
            columns, scale = columns - 1, tighter
        if scale < _MIN_INLINE_SCALE * natural or columns > target.columns:
            raise PictureError("too large for one row")
        top = max(0, min(_BASELINE * row - self._outline.top * scale, row - height * scale))
        return Fit(columns, 1, scale, (columns * target.cell_width - width * scale) / 2, top)

    def paint(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Image.Image:
        # Pillow fills polygons with hard edges, so fill a finer grid and average it.
        fine = size[0] * _SAMPLES, size[1] * _SAMPLES
        sx, sy = fine[0] / (box[2] - box[0]), fine[1] / (box[3] - box[1])
        left, top = self._left + box[0], self._top - box[1]
        masks: dict[str, Image.Image] = {}
        for shape in self._outline.shapes:
            color = shape.color or self._ink
            if color not in masks:
                masks[color] = Image.new("L", fine)
            placed = [
                tuple(((x - left) * sx, (top - y) * sy) for x, y in c) for c in shape.contours
            ]
            _fill(masks[color], placed)
        # Clear pixels carry the ink too, so that scaling leaves no dark fringe.
        image = Image.new("RGBA", size, (*_rgb(self._ink), 0))
        for color, mask in masks.items():
            layer = Image.new("RGBA", size, _rgb(color))
            layer.putalpha(mask.reduce(_SAMPLES))
            image.alpha_composite(layer)
        return image


def _fill(mask: Image.Image, contours: list[Contour]) -> None:
    """Each glyph has its own stencil, so that its holes do not cut into its neighbours."""
    xs, ys = zip(*(point for contour in contours for point in contour), strict=True)
    left, top = max(0, int(min(xs))), max(0, int(min(ys)))
    right, bottom = min(mask.width, int(max(xs)) + 1), min(mask.height, int(max(ys)) + 1)
    if left >= right or top >= bottom:
        return
    stencil = Image.new("L", (right - left, bottom - top))
    pen = ImageDraw.Draw(stencil)
    outer = area(contours[0])
    for contour in contours:
        is_hole = contour is not contours[0] and area(contour) * outer < 0
        pen.polygon([(x - left, y - top) for x, y in contour], fill=0 if is_hole else 255)
    mask.paste(255, (left, top), stencil)


def _rgb(color: str) -> tuple[int, ...]:
    try:
        return ImageColor.getrgb(color)[:3]
    except ValueError:
        raise PictureError("unknown colour") from None
