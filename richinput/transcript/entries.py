"""Entries that are whole from the start: a user's message, a tool's output, a label."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from richinput.config.options import Config
from richinput.lines.model import Line, Span
from richinput.rendering.chunks import plain_lines
from richinput.text.controls import unify_line_breaks
from richinput.transcript.context import DrawContext, Drawn
from richinput.transcript.flow import Flow

_USER_BAR = (Span("▌ ", "user"),)
_TOOL_BAR = (Span("  │ ", "tool"),)
_LINES_A_FRAME = 500


class UserMessage(Flow):
    """A user's message, shown as rendered Markdown beside a bar."""

    def __init__(self, config: Config, text: str) -> None:
        super().__init__(config)
        self.add(text)
        self.finish()

    def draw(self, context: DrawContext) -> Drawn:
        width = max(1, context.width - len(_USER_BAR[0].text))
        settled, tail, done = super().draw(context._replace(width=width))
        return Drawn([*map(_barred, settled)], [*map(_barred, tail)], done)


def _barred(line: Line) -> Line:
    return line._replace(prefix=_USER_BAR + line.prefix, continuation=_USER_BAR + line.continuation)


class FinishedLines:
    """An entry whose lines need no rendering. A frame takes a limited number of them."""

    open_size = 0

    def __init__(self, lines: Iterator[Line]) -> None:
        self.behind = False
        self._lines = lines

    def draw(self, context: DrawContext) -> Drawn:
        lines = list(islice(self._lines, _LINES_A_FRAME))
        self.behind = len(lines) == _LINES_A_FRAME
        return Drawn(lines, [], done=not self.behind)


def tool_lines(name: str, output: str) -> Iterator[Line]:
    """A tool's output is shown as it is, not as Markdown."""
    yield Line((Span(name, "tool strong"),), (Span("● ", "tool"),), (Span("  "),))
    if output := unify_line_breaks(output).rstrip("\n"):
        for line in plain_lines(output):
            yield Line((Span(line.spans[0].text, "label"),), _TOOL_BAR, _TOOL_BAR, "char")


def label_lines(text: str, role: str) -> Iterator[Line]:
    indent = (Span("  "),)
    for index, line in enumerate(unify_line_breaks(text).strip().split("\n")):
        yield Line((Span(line, role),), indent if index else (Span("■ ", role),), indent)
