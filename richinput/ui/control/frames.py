"""A frame of the editor's as fragments, beside the prompt and its continuation prefixes."""

from __future__ import annotations

from typing import NamedTuple

from prompt_toolkit.formatted_text import (
    StyleAndTextTuples,
    fragment_list_to_text,
    fragment_list_width,
    to_formatted_text,
)
from prompt_toolkit.layout.controls import GetLinePrefixCallable

from richinput.editor.frames import Frame
from richinput.editor.projection import Projection
from richinput.lines.model import Spans
from richinput.lines.spans import split_at_column
from richinput.lines.styles import HOST_STYLE
from richinput.lines.theme import Theme
from richinput.text.line_index import LineIndex
from richinput.text.metrics import Metrics
from richinput.ui.host.styling import spans_of
from richinput.ui.paint import fragments_of
from richinput.ui.toolkit.painting import is_escape

# The cursor needs a cell to stand in at the end of a row.
_CURSOR_CELL: StyleAndTextTuples = [("", " ")]


class Gutter:
    """The column is as wide as the continuation prefix. `lead` is the rest of a wider prompt."""

    def __init__(
        self,
        get_prefix: GetLinePrefixCallable | None,
        lines: LineIndex,
        caret: int,
        room: int,
        metrics: Metrics,
    ) -> None:
        self._get_prefix, self._metrics = get_prefix, metrics
        self.width = 0
        self.lead: Spans = ()
        # The prefix of every row but the first, if that is only spaces: it spares asking for each.
        self.blank: StyleAndTextTuples | None = []
        if get_prefix:
            numbers = {1, lines.number_at(caret) or 1, max(1, lines.count - 1)}
            places = [(0, 1), *((number, 0) for number in numbers)]
            samples = [to_formatted_text(get_prefix(*place)) for place in places]
            width = max(map(fragment_list_width, samples))
            self.width = width if width <= room * 2 // 3 else 0
            is_blank = not fragment_list_to_text(samples[0]).strip() and width == self.width
            self.blank = (
                samples[0] if is_blank and samples.count(samples[0]) == len(samples) else None
            )
            prompt = to_formatted_text(get_prefix(0, 0))
            if fragment_list_width(prompt) > self.width:
                self.lead = split_at_column(spans_of(prompt), self.width, metrics)[1]

    def prefix(self, line: int, wrap_count: int) -> StyleAndTextTuples:
        if not self._get_prefix or not (self.width or (line, wrap_count) == (0, 0)):
            return []
        fragments: StyleAndTextTuples = to_formatted_text(self._get_prefix(line, wrap_count))
        width = fragment_list_width(fragments)
        if width > self.width:
            escapes = [part for part in fragments if is_escape(part[0])]
            head = split_at_column(spans_of(fragments), self.width, self._metrics)[0]
            fragments = escapes + [(span.role.removeprefix(HOST_STYLE), span.text) for span in head]
            width = fragment_list_width(fragments)
        return fragments if width == self.width else [*fragments, ("", " " * (self.width - width))]


class FrameInputs(NamedTuple):
    """Everything that a field's rows depend on, apart from the height that they may take."""

    projection: Projection
    gutter: Gutter
    theme: Theme

    def fragments(self, frame: Frame, number: int) -> StyleAndTextTuples:
        place, gutter = frame.place_of(number), self.gutter
        prefix: StyleAndTextTuples
        if place is None:
            prefix = [("", " " * gutter.width)]
        elif place.piece.start == 0 and place.number == 0:
            prefix = gutter.prefix(0, 0)
        elif gutter.blank is not None:
            prefix = gutter.blank
        else:
            prefix = gutter.prefix(*frame.line_of(number) or (0, 1))
        spans = frame.row(number).spans
        return prefix + fragments_of(spans, self.theme, frame.view.metrics) + _CURSOR_CELL
