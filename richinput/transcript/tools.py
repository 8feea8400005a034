"""A tool as it runs: its name, the end of its output, and how it ended."""

from __future__ import annotations

from codecs import getincrementaldecoder
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from richinput.lines.model import Line, Span, Spans
from richinput.lines.spans import cut, text_of
from richinput.rendering.highlight import highlight
from richinput.text.controls import unify_line_breaks
from richinput.transcript.context import DrawContext, Drawn
from richinput.transcript.conversation import Conversation
from richinput.transcript.entries import OUTCOME, marked_lines, reason_for
from richinput.transcript.program_output import ProgramOutput, read_lines

_BAR = (Span("  │ ", "tool"),)
_ROWS_A_LINE = 4  # A line that would take more is shortened, except in the pager.


class ToolRun:
    """Adds a tool call's entries to a conversation, and keeps all of its output for the pager.

    It has one entry, unless `cut` lets something else in, after which it goes on in another.
    """

    def __init__(
        self, conversation: Conversation, name: str, detail: str, max_lines: int, language: str
    ) -> None:
        self.name, self.max_lines, self.language = name, max_lines, language
        self.ended = self.cancelled = False
        self.failure: str | None = None
        self.output = ProgramOutput()
        self._conversation, self._detail = conversation, detail
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._section: _Section | None = None
        self._last_shown: tuple[int, Spans] = 0, ()  # The line that was open at the last cut.

    def start(self) -> None:
        self._open_section()

    def write(self, chunk: str | bytes) -> None:
        text = chunk if isinstance(chunk, str) else self._decoder.decode(chunk)
        if text and not self.ended:
            self._open_section()
            self.output.write(text)

    def fail(self, message: str) -> None:
        self.failure = message

    def cut(self) -> None:
        if self._section:
            self._section.finish(())
            lines = self.output.lines
            self._section, self._last_shown = None, (len(lines) - 1, tuple(lines[-1]))

    def end(self, error: BaseException | None = None) -> None:
        """`error` is what cut the call short, if anything did."""
        if self.ended:
            return
        self.write(self._decoder.decode(b"", final=True))
        self.output.finish()
        self.ended = True
        if isinstance(error, Exception) and self.failure is None:
            self.failure = reason_for(error)
        if self.failure is not None:
            outcome, role = f"Failed: {self.failure}" if self.failure else "Failed", "error"
        elif error is not None:
            outcome, role, self.cancelled = "Cancelled", "label", True
        else:
            outcome, role = "Done", "task.done"
        self._open_section().finish(list(marked_lines(OUTCOME, outcome, role)))
        self._section = None

    def last_lines(self, room: int) -> tuple[int, list[Spans]]:
        """Of the output since the last cut, gives how many lines do not fit, and those that do."""
        lines, count = self.output.lines, self.output.count
        first, shown = self._last_shown
        first += bool(shown) and tuple(lines[first]) == shown
        start = max(first, count - min(room, self.max_lines))
        return start - first, [tuple(line) for line in lines[start:count]]

    def heading(self) -> Iterator[Line]:
        return _heading(self.name, self._detail)

    def whole(self) -> Iterator[Line]:
        """Gives the heading and every line of the output."""
        lines = [tuple(line) for line in self.output.lines[: self.output.count]]
        return chain(self.heading(), _output_lines(lines, self.language))

    def _open_section(self) -> _Section:
        if not self._section:
            conversation = self._conversation
            goes_on = conversation.last_tool is self
            heading = [] if goes_on else list(self.heading())
            keep = partial(conversation.keep_for_pager, self)
            self._section = _Section(self, heading, keep)
            conversation.add(self._section, joins=goes_on)
            conversation.last_tool = self
        return self._section


class _Section:
    """One entry of a tool call. It calls `on_hiding` whenever it leaves out some of the output."""

    behind = False
    open_size = 0

    def __init__(self, run: ToolRun, heading: list[Line], on_hiding: Callable[[], None]) -> None:
        self._run, self._heading, self._on_hiding = run, heading, on_hiding
        self._footer: Sequence[Line] = ()
        self._final: tuple[int, list[Spans]] | None = None

    def finish(self, footer: Sequence[Line]) -> None:
        self._footer, self._final = footer, self._run.last_lines(self._run.max_lines)

    def draw(self, context: DrawContext) -> Drawn:
        hidden, whole = self._final or self._run.last_lines(max(1, context.rows - 1))
        longest = _ROWS_A_LINE * max(1, context.width - len(_BAR[0].text)) - 1
        shown = [_shortened(line, longest) for line in whole]
        lines = list(_output_lines(shown, self._run.language))
        if hidden or shown != whole:
            self._on_hiding()
            note = f"⋮ {hidden} earlier line{'s' * (hidden != 1)}" if hidden else "⋮ shortened"
            note += f" · {context.expand_key} to read" if context.expand_key else ""
            lines.insert(0, Line((Span(note, "label emphasis"),), _BAR, _BAR))
        heading, self._heading = self._heading, []
        if self._final:
            return Drawn([*heading, *lines, *self._footer], [], done=True)
        return Drawn(heading, lines)


def finished_tool_lines(name: str, text: str) -> Iterator[Line]:
    """Gives a tool's name and all of its output."""
    return chain(_heading(name, ""), _output_lines(read_lines(text.rstrip("\r\n")), ""))


def _heading(name: str, detail: str) -> Iterator[Line]:
    indent = (Span("  "),)
    first, *further = unify_line_breaks(detail).strip().split("\n")
    spans = (Span(name, "tool strong"), Span(f" {first}" if first else ""))
    yield Line(spans, (Span("● ", "tool"),), indent)
    yield from (Line((Span(line),), indent, indent) for line in further)


def _output_lines(lines: Sequence[Spans], language: str) -> Iterator[Line]:
    """A line keeps its own colours. One with none is coloured as `language`, or else muted."""
    for line, tokens in zip(lines, highlight(language, map(text_of, lines)), strict=True):
        if language and not any(span.role for span in line):
            spans = tuple(Span(text, role) for text, role in tokens)
        else:
            spans = tuple(Span(span.text, span.role or "label") for span in line)
        yield Line(spans, _BAR, _BAR, "char")


def _shortened(line: Spans, longest: int) -> Spans:
    if sum(len(span.text) for span in line) <= longest:
        return line
    return (*next(iter(cut(line, [(0, longest)]))), Span("…"))
