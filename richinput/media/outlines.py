"""Typesets TeX to filled outlines. The only user of mathra."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree import ElementTree

from richinput.media.jobs import PictureError, optional_library

EM = 1000  # Outlines are in thousandths of an em, with y upwards from the baseline.
_CURVE_STEPS = 10
_MAX_EMS = 400

Point = tuple[float, float]
Contour = tuple[Point, ...]

_NUMBER = re.compile(r"-?\d*\.?\d+(?:e-?\d+)?")
_SEGMENT = re.compile(r"([A-DF-Za-df-z])([^A-DF-Za-df-z]*)")
_TRANSFORM = re.compile(r"(\w+)\(([^)]*)\)")
_BOLD = re.compile(
    r"\\(?:boldsymbol|bm|pmb)(?![A-Za-z])\s*(?:\\[A-Za-z]+|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})"
)
# mathra drops the bold from these, which changes their meaning. Most have a bold character.
_BOLD_FORMS = {
    "epsilon": "𝝐",
    "phi": "𝝓",
    "vartheta": "𝝑",
    "varkappa": "𝝒",
    "varrho": "𝝔",
    "varpi": "𝝕",
    "nabla": "𝛁",
    "partial": "𝝏",
}
_NEVER_BOLD = ("ell", "infty", "mathcal")
_UNFAITHFUL = "cannot be typeset faithfully"


class Shape(NamedTuple):
    """A glyph or a rule: contours, largest first, and a colour unless it has the text's."""

    contours: tuple[Contour, ...]
    color: str | None


class Outline(NamedTuple):
    """A formula's geometry, whatever its colour and size. The bounds are those of its ink."""

    shapes: tuple[Shape, ...]
    left: float
    bottom: float
    right: float
    top: float


@lru_cache(maxsize=128)
def typeset(tex: str, display: bool) -> Outline:
    """Raises PictureError on anything that would not be drawn faithfully."""
    mathra = optional_library("mathra", "typeset")
    try:
        result = mathra.render(_BOLD.sub(_keep_bold, tex), display=display, strict=True)
    except ValueError as error:
        raise PictureError(str(error)) from None
    if result["warnings"]:
        raise PictureError(_UNFAITHFUL)
    shapes = tuple(_shapes(ElementTree.fromstring(result["svg"])))
    points = [point for shape in shapes for contour in shape.contours for point in contour]
    if not points:
        raise PictureError("nothing to draw")
    xs, ys = zip(*points, strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if not (0 < width <= _MAX_EMS * EM and 0 < height <= _MAX_EMS * EM):
        raise PictureError("too large to draw")
    return Outline(shapes, min(xs), min(ys), max(xs), max(ys))


def area(contour: Contour) -> float:
    """Signed by direction: a hole runs against the contour around it."""
    pairs = zip(contour, contour[1:] + contour[:1], strict=True)
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in pairs) / 2


def _keep_bold(group: re.Match[str]) -> str:
    def embolden(command: re.Match[str]) -> str:
        if command[1] in _NEVER_BOLD:
            raise PictureError(_UNFAITHFUL)
        return _BOLD_FORMS.get(command[1], command[0])

    return re.sub(r"\\([A-Za-z]+)", embolden, group[0])


def _shapes(svg: ElementTree.Element) -> Iterator[Shape]:
    glyphs = {f"#{path.get('id')}": path.get("d", "") for path in svg.findall("{*}defs/{*}path")}
    for element in svg.findall("{*}g/*"):
        tag, get = element.tag.partition("}")[2], element.get
        x, y = float(get("x", 0)), float(get("y", 0))
        contours: tuple[Contour, ...]
        if tag == "use":
            contours = _place(_glyph(glyphs[get("href", "")]), x, y, get("transform", ""))
        elif tag == "rect":
            right, top = x + float(get("width", 0)), y + float(get("height", 0))
            contours = (((x, y), (right, y), (right, top), (x, top)),)
        elif tag == "line":
            names = "x1", "y1", "x2", "y2", "stroke-width"
            contours = (_stroke(*(float(get(name, 0)) for name in names)),)
        else:
            raise PictureError(_UNFAITHFUL)
        color = get("fill") or get("stroke")
        if contours and area(contours[0]):
            yield Shape(contours, None if color == "currentColor" else color)


@lru_cache(maxsize=1024)
def _glyph(path: str) -> tuple[Contour, ...]:
    contours: list[list[Point]] = []
    for command, arguments in _SEGMENT.findall(path):
        numbers = [float(number) for number in _NUMBER.findall(arguments)]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        if command == "M":
            contours.append(points)
        elif command == "L":
            contours[-1] += points
        elif command == "C":
            contours[-1] += _curve(contours[-1][-1], *points)
        elif command != "Z":
            raise PictureError(_UNFAITHFUL)
    return tuple(sorted(map(tuple, contours), key=lambda contour: -abs(area(contour))))


def _curve(a: Point, b: Point, c: Point, d: Point) -> Iterator[Point]:
    for step in range(1, _CURVE_STEPS + 1):
        t = step / _CURVE_STEPS
        wa, wb, wc, wd = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
        yield (
            wa * a[0] + wb * b[0] + wc * c[0] + wd * d[0],
            wa * a[1] + wb * b[1] + wc * c[1] + wd * d[1],
        )


def _place(glyph: tuple[Contour, ...], dx: float, dy: float, transform: str) -> tuple[Contour, ...]:
    sx = sy = 1.0
    for name, arguments in reversed(_TRANSFORM.findall(transform)):
        numbers = [float(number) for number in _NUMBER.findall(arguments)]
        if name == "translate":
            dx, dy = dx + numbers[0], dy + sum(numbers[1:])
        elif name == "scale":
            sx, dx, sy, dy = sx * numbers[0], dx * numbers[0], sy * numbers[-1], dy * numbers[-1]
        else:
            raise PictureError(_UNFAITHFUL)
    return tuple(tuple((x * sx + dx, y * sy + dy) for x, y in contour) for contour in glyph)


def _stroke(x1: float, y1: float, x2: float, y2: float, width: float) -> Contour:
    half = width / 2 / (math.hypot(x2 - x1, y2 - y1) or 1)
    dx, dy = (y1 - y2) * half, (x2 - x1) * half
    return (x1 + dx, y1 + dy), (x2 + dx, y2 + dy), (x2 - dx, y2 - dy), (x1 - dx, y1 - dy)
