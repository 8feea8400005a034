"""Mermaid diagrams as box-drawing text, where that is faithful. The only user of termaid."""

from __future__ import annotations

import re

from richinput.lines.model import Span, Spans
from richinput.media import mermaid
from richinput.media.jobs import PictureError
from richinput.text.controls import visible
from richinput.text.metrics import Metrics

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
    words = set(_WORD.findall(_MADE_UP_ID.sub("", _labels(source)).lower()))
    try:
        import termaid
    except ImportError:
        raise mermaid.MissingExtra from None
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


def _labels(source: str) -> str:
    """What the diagram has to say: by the real parser, or by eye where that has no wheel."""
    try:
        return mermaid.labels(mermaid.to_svg(source, False))
    except mermaid.MissingExtra:
        code = _NOT_SHOWN.sub(" ", source)
        rest = _LABEL.sub(" ", code)
        if any(opener in rest for opener in '["('):
            raise PictureError("a label is not closed") from None
        return " ".join(_LABEL.findall(code))
