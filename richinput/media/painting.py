"""Carries out a job, inside the worker."""

from __future__ import annotations

import io
import math
from functools import lru_cache

from PIL import Image

from richinput.lines.theme import Background
from richinput.media.artwork import Artwork, Frame, fit, frame_view
from richinput.media.diagrams import FONT_SIZE, Diagram
from richinput.media.formulas import Formula
from richinput.media.halfblocks import half_blocks
from richinput.media.jobs import Canvas, Drawing, File, Job, PictureError
from richinput.media.outlines import EM, typeset
from richinput.media.photos import Photo
from richinput.media.text_diagrams import text_diagram
from richinput.text.metrics import Metrics

_LABEL_HEIGHT = 0.75  # Of a cell.
_MAX_PIXELS = 6_000_000


def paint(job: Job) -> Drawing:
    canvas = job.canvas
    if job.view:
        return _paint_view(job)
    if isinstance(job.source, File):
        photo = Photo(job.source)
        # Never enlarged, but a half block is the smallest pixel that text has.
        natural = canvas.cell_width if canvas.form == "text" else 1
        return _drawing(photo, fit(photo.size, natural, canvas), canvas, density=1)
    if job.kind == "mermaid":
        return _paint_diagram(job.source, canvas)
    formula = Formula(typeset(job.source, job.kind == "math"), canvas.ink)
    frame = formula.frame_display(canvas) if job.kind == "math" else formula.frame_inline(canvas)
    return _drawing(formula, frame, canvas, density=2)


@lru_cache(maxsize=1)
def viewed(kind: str, source: str | File, ink: str, background: Background | None) -> Artwork:
    """The original that the viewer has open, kept until it closes."""
    if isinstance(source, File):
        return Photo(source)
    if kind == "mermaid":
        return Diagram(source, background)
    return Formula(typeset(source, True), ink, margin=EM)


def _paint_view(job: Job) -> Drawing:
    assert job.view
    canvas = job.canvas
    if job.kind == "mermaid" and canvas.form == "text":
        try:
            return _text_drawing(str(job.source), None)
        except PictureError:
            pass  # Half blocks can show any kind.
    artwork = viewed(job.kind, job.source, canvas.ink, canvas.background)
    return _drawing(artwork, frame_view(artwork.size, job.view, canvas), canvas, density=1)


def _paint_diagram(source: str, canvas: Canvas) -> Drawing:
    if canvas.form == "text":
        return _text_drawing(source, canvas.columns)
    try:
        diagram = Diagram(source, canvas.background)
        natural = _LABEL_HEIGHT * canvas.cell_height / FONT_SIZE
        frame = fit(diagram.size, natural, canvas)
        return _drawing(diagram, frame, canvas, density=2)._replace(scale=frame.scale / natural)
    except PictureError as error:
        try:
            return _text_drawing(source, canvas.columns)
        except PictureError:
            raise error from None


def _text_drawing(source: str, columns: int | None) -> Drawing:
    cells = text_diagram(source, columns)
    width = max(Metrics().width("".join(span.text for span in row)) for row in cells)
    return Drawing(width, len(cells), cells=cells)


def _drawing(artwork: Artwork, frame: Frame, canvas: Canvas, density: float) -> Drawing:
    columns, rows, scale, left, top = frame
    width, height = columns * canvas.cell_width, rows * canvas.cell_height
    box = -left / scale, -top / scale, (width - left) / scale, (height - top) / scale
    drawing = Drawing(columns, rows, size=artwork.size)
    if canvas.form == "text":
        return drawing._replace(cells=half_blocks(artwork.paint(box, (columns, rows * 2))))
    density = min(density, math.sqrt(_MAX_PIXELS / (width * height)))
    strip = max(1, round(canvas.cell_height * density))
    image = artwork.paint(box, (max(1, round(width * strip / canvas.cell_height)), rows * strip))
    if canvas.form == "png":
        return drawing._replace(pngs=(_png(image),))
    strips = (image.crop((0, y, image.width, y + strip)) for y in range(0, image.height, strip))
    return drawing._replace(pngs=tuple(map(_png, strips)))


def _png(image: Image.Image) -> bytes:
    stream = io.BytesIO()
    image.save(stream, "PNG", compress_level=3)
    return stream.getvalue()
