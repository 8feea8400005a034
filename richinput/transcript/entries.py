"""The simple entries: a user's message, the host's own output, and labels."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import islice

from richinput.config.options import Config
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import blank
from richinput.lines.wrap import wrap
from richinput.text.controls import unify_line_breaks
from richinput.transcript.flow import DrawContext, Drawn, Flow
from richinput.transcript.program_output import ProgramOutput

_USER_BAR = (Span("▌ ", "user"),)
OUTCOME = Span("  └ ", "tool")  # Starts the last line of a tool call or a question.
_LINES_A_FRAME = 500


class UserMessage:
    """A user's message beside a bar: rendered Markdown, with commands and pastes as typed."""

    open_size = 0

    def __init__(self, config: Config, text: str) -> None:
        self.behind = False
        self._config, self._text = config, text
        self._parts: deque[Flow | FinishedLines] | None = None

    def draw(self, context: DrawContext) -> Drawn:
        context = context._replace(width=max(1, context.width - len(_USER_BAR[0].text)))
        if self._parts is None:
            self._parts = deque(self._split(context))
        settled: list[Line] = []
        tail: list[Line] = []
        while self._parts:
            lines, tail, done = self._parts[0].draw(context)
            settled += lines
            if not done:
                break
            self._parts.popleft()
        self.behind = bool(self._parts) and self._parts[0].behind
        return Drawn([*map(_barred, settled)], [*map(_barred, tail)], not self._parts)

    def _split(self, context: DrawContext) -> Iterator[Flow | FinishedLines]:
        from richinput.editor.pastes import runs_as_typed  # A stream alone needs no editor.

        text, done = self._text, 0
        for start, end, lines in runs_as_typed(text, self._config, context.width, context.metrics):
            if text[done:start].strip():
                yield self._rendered(text[done:start])
            yield FinishedLines(lines)
            done = end + 1
        if text[done:].strip() or not done:
            yield self._rendered(text[done:])

    def _rendered(self, text: str) -> Flow:
        flow = Flow(self._config)
        flow.add(text)
        flow.finish()
        return flow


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


class PrintedText:
    """What the host writes to its standard output. It stays open while its last line does."""

    open_size = 0

    def __init__(self, output: ProgramOutput) -> None:
        self.finished = False
        self._output = output
        self._lines: deque[Spans] = deque()

    @property
    def behind(self) -> bool:
        return bool(self._lines)

    def write(self, text: str) -> None:
        self._output.write(text)
        self._lines += self._output.take(len(self._output.lines) - 1)

    def finish(self) -> None:
        if not self.finished:
            self.finished = True
            self._lines += self._output.take(self._output.count)

    def draw(self, context: DrawContext) -> Drawn:
        count = min(len(self._lines), _LINES_A_FRAME)
        settled = [Line(self._lines.popleft(), wrap="char") for _ in range(count)]
        if not self._output.count:
            self.finish()
        tail = [] if self.finished else [Line(tuple(self._output.lines[0]), wrap="char")]
        return Drawn(settled, tail, done=self.finished and not self._lines)


def status_row(text: str, context: DrawContext) -> list[Row]:
    """Gives as much of `text` as fits on one row, or no row where the entries need them all."""
    rows = wrap(Line((Span(text, "label"),)), context.width, context.metrics)
    return rows[:1] if context.rows > 1 else []


def label_lines(text: str, role: str) -> Iterator[Line]:
    return marked_lines(Span("■ ", role), text, role)


def marked_lines(mark: Span, text: str, role: str) -> Iterator[Line]:
    """Gives the lines of `text`, the first after `mark` and the others in line with it."""
    indent = blank(len(mark.text))
    for index, line in enumerate(unify_line_breaks(text).strip().split("\n")):
        yield Line((Span(line, role),), indent if index else (mark,), indent)


def reason_for(error: Exception) -> str:
    return str(error).strip() or type(error).__name__
