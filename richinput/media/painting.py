"""Carries out a job, inside the worker."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import Protocol

from PIL.Image import Image

from richinput.lines.theme import Background
from richinput.media.diagrams import FONT_SIZE, Diagram, text_diagram
from richinput.media.encoding import encoded, half_blocks
from richinput.media.formulas import Formula
from richinput.media.jobs import Drawing, File, Fit, Job, PictureError, Target, fit, fit_view
from richinput.media.outlines import EM, typeset
from richinput.media.photos import Photo
from richinput.tex.draw.one_row_tex import one_row_tex
from richinput.tex.formula import TexError, parse
from richinput.text.metrics import Metrics

_LABEL_HEIGHT = 0.75  # Of a cell.
_MAX_PIXELS = 6_000_000


class Artwork(Protocol):
    """An original, which can be painted at any size."""

    @property
    def size(self) -> tuple[float, float]: ...

    def paint(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Image:
        """The part within `box`, which may reach outside it, as an RGBA image of `size`."""


def paint(job: Job) -> Drawing:
    target = job.target
    if job.view:
        return _paint_view(job)
    if isinstance(job.source, File):
        photo = Photo(job.source)
        # Never enlarged, but a half block is the smallest pixel that text has.
        natural = target.cell_width if target.form == "text" else 1
        return _drawing(photo, fit(photo.size, natural, target), target, density=1)
    if job.kind == "mermaid":
        return _paint_diagram(job.source, target)
    if job.kind == "math":
        formula = Formula(typeset(job.source, True), target.ink)
        return _drawing(formula, formula.fit_display(target), target, density=2)
    return _paint_inline(job.source, target)


@lru_cache(maxsize=1)
def viewed(kind: str, source: str | File, ink: str, background: Background | None) -> Artwork:
    """The original that the viewer has open, kept until it closes."""
    if isinstance(source, File):
        return Photo(source)
    if kind == "mermaid":
        return Diagram(source, background)
    return Formula(typeset(source, True), ink, margin=EM)


def close_view(_: None) -> None:
    viewed.cache_clear()


def _paint_view(job: Job) -> Drawing:
    assert job.view
    target = job.target
    if job.kind == "mermaid" and target.form == "text":
        try:
            return _text_drawing(str(job.source), None)
        except PictureError:
            pass  # Half blocks can show any kind.
    artwork = viewed(job.kind, job.source, target.ink, target.background)
    return _drawing(artwork, fit_view(artwork.size, job.view, target), target, density=1)


def _paint_inline(tex: str, target: Target) -> Drawing:
    """A formula that is too tall for its row is typeset in its one-row form."""
    formula = Formula(typeset(tex, False), target.ink)
    try:
        fitted = formula.fit_inline(target)
    except PictureError as too_large:
        try:
            formula = Formula(typeset(one_row_tex(parse(tex)), False), target.ink)
        except TexError:
            raise too_large from None
        fitted = formula.fit_inline(target)
    return _drawing(formula, fitted, target, density=2)


def _paint_diagram(source: str, target: Target) -> Drawing:
    if target.form == "text":
        return _text_drawing(source, target.columns)
    try:
        diagram = Diagram(source, target.background)
        natural = _LABEL_HEIGHT * target.cell_height / FONT_SIZE
        fitted = fit(diagram.size, natural, target)
        return _drawing(diagram, fitted, target, density=2)._replace(scale=fitted.scale / natural)
    except PictureError as error:
        try:
            return _text_drawing(source, target.columns)
        except PictureError:
            raise error from None


def _text_drawing(source: str, columns: int | None) -> Drawing:
    cells = text_diagram(source, columns)
    width = max(Metrics().width("".join(span.text for span in row)) for row in cells)
    return Drawing(width, len(cells), cells=cells)


def _drawing(artwork: Artwork, fitted: Fit, target: Target, density: float) -> Drawing:
    columns, rows, scale, left, top = fitted
    width, height = columns * target.cell_width, rows * target.cell_height
    box = -left / scale, -top / scale, (width - left) / scale, (height - top) / scale
    drawing = Drawing(columns, rows, size=artwork.size)
    if target.form == "text":
        return drawing._replace(cells=half_blocks(artwork.paint(box, (columns, rows * 2))))
    density = min(density, math.sqrt(_MAX_PIXELS / (width * height)))
    if target.form == "sixel":  # The terminal scales a PNG to its cells, but not a sixel.
        density = 1
    row_height = max(1, round(target.cell_height * density))
    size = max(1, round(width * row_height / target.cell_height)), rows * row_height
    return encoded(artwork.paint(box, size), drawing, target)
