"""The prompt and continuation prefixes, drawn in a column of one width."""

from __future__ import annotations

from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_width, to_formatted_text
from prompt_toolkit.layout.controls import GetLinePrefixCallable

from richinput.lines.model import Spans
from richinput.lines.spans import split_at_column
from richinput.text.metrics import Metrics
from richinput.ui.host_styling import spans_of
from richinput.ui.styles import HOST_STYLE


class Gutter:
    """As wide as the continuation prefix. What is left of a wider prompt is `lead`."""

    def __init__(
        self, get_prefix: GetLinePrefixCallable | None, line_count: int, room: int, metrics: Metrics
    ) -> None:
        self._get_prefix, self._metrics = get_prefix, metrics
        self.width = 0
        self.lead: Spans = ()
        if get_prefix:
            samples = {(0, 1), (1, 0), (max(1, line_count - 1), 0)}
            width = max(fragment_list_width(to_formatted_text(get_prefix(*at))) for at in samples)
            self.width = width if width <= room * 2 // 3 else 0
            prompt = to_formatted_text(get_prefix(0, 0))
            if fragment_list_width(prompt) > self.width:
                self.lead = split_at_column(spans_of(prompt), self.width, metrics)[1]

    def prefix(self, line: int, wrap_count: int) -> StyleAndTextTuples:
        if not self._get_prefix or not (self.width or (line, wrap_count) == (0, 0)):
            return []
        fragments: StyleAndTextTuples = to_formatted_text(self._get_prefix(line, wrap_count))
        width = fragment_list_width(fragments)
        if width > self.width:
            escapes = [part for part in fragments if "[ZeroWidthEscape]" in part[0]]
            head = split_at_column(spans_of(fragments), self.width, self._metrics)[0]
            fragments = escapes + [(span.role.removeprefix(HOST_STYLE), span.text) for span in head]
            width = fragment_list_width(fragments)
        return fragments if width == self.width else [*fragments, ("", " " * (self.width - width))]
