"""Paints Mermaid diagrams. The only user of resvg."""

from __future__ import annotations

import io
import re
from functools import lru_cache

from PIL import Image

from richinput.lines.theme import Background
from richinput.media import mermaid
from richinput.media.jobs import PictureError

FONT_SIZE = 16  # Mermaid's usual label.
_MARGIN = 8
_FAMILIES = ("Arial", "Helvetica", "Liberation Sans", "Noto Sans", "DejaVu Sans", "FreeSans")
_OWN_THEME = re.compile(r"""["']?\btheme["']?\s*:\s*["']?([\w-]+)""")
_OWN_COLORS = re.compile(r"\bfill\s*:|\brgba?\(|themeVariables")
# Mermaid's dark theme leaves the other kinds with black lines or labels.
_GOOD_IN_DARK = (
    *("flowchart", "sequence", "class", "state", "er", "requirement", "block", "architecture"),
    *("gitGraph", "gantt", "kanban", "sankey", "xychart"),
)
_NO_GLYPH = "\U0010fffd"
_TILE = 24


class Diagram:
    """On the terminal's own ground where its colours suit that, else on a card."""

    def __init__(self, source: str, background: Background | None) -> None:
        self._svg = mermaid.to_svg(source, False)
        if own := _OWN_THEME.search(source):
            dark = "dark" in own[1]
        else:
            kind = self._svg.get("aria-roledescription", "")
            can_be_dark = kind.startswith(_GOOD_IN_DARK) and not _OWN_COLORS.search(source)
            if dark := can_be_dark and background == "dark":
                self._svg = mermaid.to_svg(source, True)
        suits = background == ("dark" if dark else "light")
        self._ground = None if suits else "#1e1e1e" if dark else "#ffffff"
        _check_glyphs(mermaid.labels(self._svg))
        left, top, width, height = map(float, self._svg.attrib["viewBox"].split())
        self._left, self._top = left - _MARGIN, top - _MARGIN
        self.size = width + 2 * _MARGIN, height + 2 * _MARGIN

    def paint(self, box: tuple[float, float, float, float], size: tuple[int, int]) -> Image.Image:
        part = self._left + box[0], self._top + box[1], box[2] - box[0], box[3] - box[1]
        self._svg.attrib.update(
            viewBox=" ".join(map(str, part)),
            width=str(size[0]),
            height=str(size[1]),
            preserveAspectRatio="none",
            style="overflow:visible",
        )
        return _rasterize(mermaid.serialize(self._svg), _font_family(), self._ground)


def _rasterize(svg: str, family: str, ground: str | None = None) -> Image.Image:
    try:
        import resvg_py
    except ImportError:
        raise mermaid.MissingExtra from None
    png = resvg_py.svg_to_bytes(
        svg_string=svg,
        background=ground,
        dpi=96,
        # The layout assumes Arial's widths.
        style_sheet="text{font-stretch:semi-condensed}" if family == "DejaVu Sans" else None,
        font_family=family,
        serif_family=family,
        sans_serif_family=family,
    )
    return Image.open(io.BytesIO(png)).convert("RGBA")


def _tiles(characters: str, family: str) -> list[Image.Image]:
    texts = "".join(
        f'<text x="4" y="{index * 2 * _TILE + _TILE}" font-size="16">&#{ord(character)};</text>'
        for index, character in enumerate(characters)
    )
    size = f'width="{_TILE}" height="{len(characters) * 2 * _TILE}"'
    sheet = _rasterize(f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{texts}</svg>', family)
    return [sheet.crop((0, y, _TILE, y + 2 * _TILE)) for y in range(0, sheet.height, 2 * _TILE)]


@lru_cache(maxsize=1)
def _font_family() -> str:
    """resvg silently leaves out text whose font is not installed, so find one that is."""
    for family in _FAMILIES:
        if _tiles("x", family)[0].getbbox():
            return family
    raise PictureError("no font for its labels is installed")


def _check_glyphs(text: str) -> None:
    characters = "".join(sorted({c for c in text if not c.isascii() and c.isalnum()}))
    if characters:
        missing, *tiles = _tiles(_NO_GLYPH + characters, _font_family())
        for character, tile in zip(characters, tiles, strict=True):
            if tile == missing:
                raise PictureError(f"no installed font has {character}")
