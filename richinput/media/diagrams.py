"""Mermaid diagrams as SVG (by merman), as pixels (by resvg) and as text (by termaid)."""

from __future__ import annotations

import io
import json
import re
from functools import lru_cache
from xml.etree import ElementTree

from PIL import Image

from richinput.lines.model import Span, Spans
from richinput.lines.theme import Background
from richinput.media.jobs import MissingExtra, PictureError, optional_library
from richinput.text.controls import visible
from richinput.text.metrics import Metrics

MAX_SOURCE_LENGTH = 20_000
_SVG = "http://www.w3.org/2000/svg"
_PARSE_ERROR = re.compile(r"^Diagram parse error \([^)]*\): ")


def to_svg(source: str, dark: bool) -> ElementTree.Element:
    """SVG that refers to nothing outside itself."""
    svg = ElementTree.fromstring(_render(source, dark))
    if "viewBox" not in svg.attrib:
        raise PictureError("nothing to draw")
    for element in svg.iter():
        tag = element.tag.partition("}")[2]
        links = [name for name in element.attrib if name.endswith("href")]
        # resvg would read a file that an image names.
        if tag in ("image", "feImage") and not (
            links and all(element.attrib[name].startswith("data:image/png") for name in links)
        ):
            raise PictureError("a diagram cannot load images")
        if tag == "svg":  # Each label is one, measured in another font: it would lose letters.
            element.set("style", element.get("style", "") + ";overflow:visible")
        if tag == "a":
            for name in links:
                del element.attrib[name]
    return svg


def page_svg(source: str) -> tuple[str, bytes]:
    """The diagram at its own size and on white, for a web page."""
    svg = to_svg(source, dark=False)
    _, _, width, height = svg.attrib["viewBox"].split()
    svg.attrib.update(width=width, height=height, style="background:#fff")
    return "image/svg+xml", serialize(svg).encode()


def serialize(svg: ElementTree.Element) -> str:
    ElementTree.register_namespace("", _SVG)
    return ElementTree.tostring(svg, encoding="unicode")


def labels(svg: ElementTree.Element) -> str:
    """All the text that the diagram shows."""
    return " ".join(" ".join(text.itertext()) for text in svg.iter(f"{{{_SVG}}}text"))


@lru_cache(maxsize=8)
def _render(source: str, dark: bool) -> str:
    if len(source) > MAX_SOURCE_LENGTH:
        raise PictureError(f"over the limit of {MAX_SOURCE_LENGTH:,} characters")
    merman = optional_library("merman", "mermaid")
    options = {
        "svg": {"pipeline": "resvg-safe"},
        "site_config": {"theme": "dark" if dark else "default"},
    }
    try:
        return str(merman.Merman().render_svg(source, json.dumps(options)))
    except merman.MermanError as error:
        message = str(getattr(error, "message", error))
        if "capability `math`" in message:
            message = "math in labels is not supported"
        raise PictureError(_PARSE_ERROR.sub("", message).partition("\n")[0][:160]) from None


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
        self._svg = to_svg(source, False)
        if own := _OWN_THEME.search(source):
            dark = "dark" in own[1]
        else:
            kind = self._svg.get("aria-roledescription", "")
            can_be_dark = kind.startswith(_GOOD_IN_DARK) and not _OWN_COLORS.search(source)
            if dark := can_be_dark and background == "dark":
                self._svg = to_svg(source, True)
        suits = background == ("dark" if dark else "light")
        self._ground = None if suits else "#1e1e1e" if dark else "#ffffff"
        _check_glyphs(labels(self._svg))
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
        return _rasterize(serialize(self._svg), _font_family(), self._ground)


def _rasterize(svg: str, family: str, ground: str | None = None) -> Image.Image:
    resvg_py = optional_library("resvg_py", "mermaid")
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


_MAX_LINES = 200
# Gap, padding and label width, from roomy to tight.
_SPACINGS = ((4, 2, None), (2, 1, 16), (1, 0, 10))
_ROLES = {
    "node": "marker",
    "edge": "label",
    "arrow": "label",
    "subgraph": "border",
    "bold_label": "strong",
    "italic_label": "emphasis",
}
_WORD = re.compile(r"[^\W\d_]+")
_MADE_UP_ID = re.compile(r"\b\d+-[0-9a-f]{7}\b")  # A git graph's unnamed commit.
_NOT_SHOWN = re.compile(
    r"\A\s*---.*?^---|%%[^\n]*|<[^<>\n]*>"
    r"|^\s*(?:style|classDef|linkStyle|click|accTitle|accDescr)\b[^\n]*",
    re.DOTALL | re.MULTILINE,
)
_LABEL = re.compile(r'"[^"]*"|\[[^\]]*\]|\([^)]*\)|\|[^|\n]*\||:\s[^\n]*')


def text_diagram(source: str, columns: int | None) -> tuple[Spans, ...]:
    """The diagram within `columns`. termaid draws malformed code too, so its work is checked."""
    words = set(_WORD.findall(_MADE_UP_ID.sub("", _wanted_words(source)).lower()))
    termaid = optional_library("termaid", "mermaid")
    if termaid.type_problem(source):
        raise PictureError("this kind of diagram has no text form")
    if source.count("\n") > _MAX_LINES:
        raise PictureError("too large to draw as text")
    for gap, padding, label_width in _SPACINGS:
        lines = termaid.render_styled(
            source, gap=gap, padding_x=padding, max_label_width=label_width
        )["lines"]
        texts = ["".join(chunk["text"] for chunk in line) for line in lines]
        if not texts or not words <= set(_WORD.findall(" ".join(texts).lower())):
            raise PictureError("its text form would leave something out")
        width = max(map(Metrics().width, texts))
        if columns is None or width <= columns:
            return tuple(
                tuple(Span(visible(c["text"]), _ROLES.get(c["style"], "")) for c in line)
                for line in lines[next(i for i, text in enumerate(texts) if text) :]
            )
    raise PictureError(f"needs {width} columns as text")


def _wanted_words(source: str) -> str:
    """What the diagram has to say: by the real parser, or by eye where that has no wheel."""
    try:
        return labels(to_svg(source, False))
    except MissingExtra:
        code = _NOT_SHOWN.sub(" ", source)
        rest = _LABEL.sub(" ", code)
        if any(opener in rest for opener in '["('):
            raise PictureError("a label is not closed") from None
        return " ".join(_LABEL.findall(code))
