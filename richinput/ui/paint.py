"""Rows, hints and messages as prompt_toolkit's fragments."""

from __future__ import annotations

from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.styles import Style
from wcwidth import wrap

from richinput.lines.model import Spans
from richinput.lines.styles import style_of
from richinput.lines.theme import Theme
from richinput.text.controls import visible
from richinput.text.metrics import Metrics
from richinput.ui.toolkit.painting import in_whole_clusters


@lru_cache(maxsize=1024)
def fragments_of(spans: Spans, theme: Theme, metrics: Metrics) -> StyleAndTextTuples:
    """The list is shared between callers, who must not change it."""
    return [(style_of(s.role, theme), in_whole_clusters(s.text, metrics)) for s in spans if s.text]


BAR_STYLE = Style.from_dict(
    {
        "richinput.bar": "fg:#808080",
        "richinput.key": "bold fg:default",
        "scrollbar.background": "bg:default",
        "scrollbar.button": "bg:#808080",
    }
)


def columns() -> int:
    return get_app().output.get_size().columns


def hints(*pairs: tuple[str, str]) -> StyleAndTextTuples:
    """Each key with what it does, on as many rows as that takes."""
    fragments: StyleAndTextTuples = []
    used = 0
    for key, action in pairs:
        width = len(key) + len(action) + 3
        if used and used + width - 1 > columns():
            fragments[-1], used = ("", "\n"), 0
        fragments += [("class:richinput.key", f" {key}"), ("", f" {action}"), ("", " ")]
        used += width
    return fragments


def wrapped(message: str, style: str = "") -> StyleAndTextTuples:
    """`message`, made safe to print and broken at words."""
    rows = wrap(visible(message), max(2, columns() - 2))
    return [(style, "\n".join(f" {row}" for row in rows))]


class VisibleControls(Processor):
    """prompt_toolkit shows C0 and C1 controls, but passes bidirectional overrides on."""

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        typed = "".join(text for _, text, *_ in given.fragments)
        return Transformation(
            [(style, visible(text)) for style, text, *_ in given.fragments],
            source_to_display=lambda at: at + len(visible(typed[:at])) - len(typed[:at]),
        )
