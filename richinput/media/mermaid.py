"""Mermaid code to SVG that refers to nothing outside itself. The only user of merman."""

from __future__ import annotations

import json
import re
from functools import lru_cache
from xml.etree import ElementTree

from richinput.media.jobs import PictureError

MAX_SOURCE_LENGTH = 20_000
_SVG = "http://www.w3.org/2000/svg"
_PARSE_ERROR = re.compile(r"^Diagram parse error \([^)]*\): ")


class MissingExtra(PictureError):
    def __init__(self, reason: str = "needs the mermaid extra") -> None:
        super().__init__(reason)


def to_svg(source: str, dark: bool) -> ElementTree.Element:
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
    try:
        import merman
    except (ImportError, OSError):
        raise MissingExtra from None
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
