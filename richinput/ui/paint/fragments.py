"""Turns a row's spans into prompt_toolkit's fragments."""

from functools import lru_cache

from prompt_toolkit.formatted_text import StyleAndTextTuples

from richinput.lines.model import Spans
from richinput.lines.styles import style_of
from richinput.lines.theme import Theme
from richinput.text.metrics import Metrics
from richinput.ui.toolkit.cells import in_whole_clusters


@lru_cache(maxsize=1024)
def fragments_of(spans: Spans, theme: Theme, metrics: Metrics) -> StyleAndTextTuples:
    """The list is shared between callers, who must not change it."""
    return [(style_of(s.role, theme), in_whole_clusters(s.text, metrics)) for s in spans if s.text]
