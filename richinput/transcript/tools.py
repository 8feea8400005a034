"""A tool as it runs: its name, the end of its output, and how it ended."""

from __future__ import annotations

import unicodedata
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from richinput.lines.model import Line, Span, Spans
from richinput.lines.spans import cut, text_of
from richinput.lines.wrap import lay_out
from richinput.rendering.highlight import highlight
from richinput.text.patterns import lazy_pattern
from richinput.transcript.conversation import Conversation
from richinput.transcript.entries import OUTCOME, marked_lines, reason_for
from richinput.transcript.flow import DrawContext, Drawn
from richinput.transcript.program_output import ProgramOutput, read_lines

_BAR = (Span("  │ ", "tool"),)
_INDENT = (Span("  "),)
_ROWS_A_LINE = 4  # A line that would take more is shortened, except in the pager.
# A character beyond ASCII, with the selector and joiner that emoji and some scripts need after one.
_NOT_ASCII = lazy_pattern("([^\x00-\x7f])([\ufe0e\ufe0f]?[\u200c\u200d]?)")
# What draws nothing, though Unicode files it under letters, marks or symbols.
_BLANK = lazy_pattern(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0100-\U000e01ef]"
)


class _Excerpt(NamedTuple):
    """The last lines of a stretch of output, and how many came before them."""

    hidden: int
    lines: list[Spans]


class ToolRun:
    """Adds a tool call's entries to a conversation, and keeps all of its output for the pager.

    It has one entry, unless `cut` lets something else in, after which it goes on in another. None
    of an open entry is printed, so a question can take its place and show the call once.
    """

    def __init__(
        self, conversation: Conversation, name: str, detail: str, max_lines: int, language: str
    ) -> None:
        self.name, self.max_lines, self.language = name, max_lines, language
        self.ended = self.cancelled = self.is_declined = False
        self.failure: str | None = None
        self.output = ProgramOutput()
        self.heading = _heading(name, detail)
        self._conversation = conversation
        self._decoder = getincrementaldecoder("utf-8")("replace")
        self._section: _Section | None = None
        self._unprinted: list[Line | _Excerpt] = []  # Answered questions, and output before them.
        self._last_shown: tuple[int, Spans] = 0, ()  # The open line of the last excerpt taken.
        self._records: list[Line] = []  # Of all its questions, for the pager.
        self._laid_out: tuple[object, list[Line], list[Spans]] = None, [], []
        self._questions = 0
        self._was_refused = False

    def start(self) -> None:
        self._open_section()

    def write(self, chunk: str | bytes) -> None:
        text = chunk if isinstance(chunk, str) else self._decoder.decode(chunk)
        if text and not self.ended:
            self._was_refused = False
            self.output.write(text)
            if not self._questions:
                self._open_section()

    def fail(self, message: str) -> None:
        self.failure = message

    def begin_question(self) -> None:
        """Takes the call off the screen, since the question will show it."""
        self._questions += 1
        if section := self._section:
            if section.heading and self._conversation.last_tool is self:
                self._conversation.last_tool = None
            section.heading, section.final, self._section = [], [], None

    def end_question(self, record: Sequence[Line], is_refusal: bool | None) -> None:
        """Goes on under `record`. After a refusal, a call that writes no more was declined."""
        self._questions -= 1
        self._unprinted += [self._take_excerpt(), *record]
        self._records += record
        if is_refusal is not None:
            self._was_refused = is_refusal
        if not self._questions:
            self._open_section()

    def cut(self, footer: Sequence[Line] = ()) -> None:
        if section := self._section:
            section.final = [*self._unprinted, self._take_excerpt(), *footer]
            self._section, self._unprinted = None, []

    def end(self, error: BaseException | None = None) -> None:
        """`error` is what cut the call short, if anything did."""
        if self.ended:
            return
        self.write(self._decoder.decode(b"", final=True))
        self.output.finish()
        self.ended = True
        if isinstance(error, Exception) and self.failure is None:
            self.failure = reason_for(error)
        if error is not None and self.failure is None:
            outcome, role, self.cancelled = "Cancelled", "label", True
        elif self.is_declined or self._was_refused:
            outcome, role = "Declined", "label"
        elif self.failure is not None:
            outcome, role = "Failed", "error"
        else:
            outcome, role = "Done", "task.done"
        outcome += f": {self.failure}" if self.failure else ""
        self._open_section()
        self.cut(list(marked_lines(OUTCOME, outcome, role)))

    def whole(self) -> Iterator[Line]:
        """Gives the heading, what was asked, and every line of the output."""
        lines = [tuple(line) for line in self.output.lines[: self.output.count]]
        return chain(self.heading, self._records, _output_lines(lines, self.language))

    def recent_lines(self, context: DrawContext) -> list[Line]:
        """Gives what is under the heading and has not been printed."""
        return self.lines_of([*self._unprinted, self._excerpt()], context)

    def live_lines(self, heading: Sequence[Line], context: DrawContext) -> list[Line]:
        """Gives the open entry, short enough that its start stays in view."""
        wanted = (self._section, len(heading), len(self._unprinted), context.width, context.metrics)
        if self._laid_out[0] != wanted:
            above = [*heading, *self.lines_of(self._unprinted, context)]
            self._laid_out = wanted, above, rows_of(above, context)
        _, above, rows = self._laid_out
        if len(rows) > (most := max(3, context.rows // 3)):
            self._conversation.keep_for_pager(self)
            above = [Line(row, wrap="char") for row in abridged(rows, most, context)]
        # A row counts as it would fold on a screen of half the width, as in all of the tail.
        half = max(1, context.width // 2)
        room = context.rows - 2 - sum(1 + len(text_of(row)) // half for row in rows[:most])
        hidden, lines = self._excerpt()
        shown = 0
        for line in reversed(lines):
            room -= min(2 * _ROWS_A_LINE, 1 + (len(text_of(_BAR + line)) - 1) // half)
            if room < 0 and shown:
                break
            shown += 1
        left_out = len(lines) - shown
        return above + self.lines_of([_Excerpt(hidden + left_out, lines[left_out:])], context)

    def lines_of(self, parts: Sequence[Line | _Excerpt], context: DrawContext) -> list[Line]:
        """Draws the excerpts among `parts`. If one leaves anything out, the pager gets the call."""
        longest = _ROWS_A_LINE * max(1, context.width - len(_BAR[0].text)) - 1
        lines = []
        for part in parts:
            if isinstance(part, Line):
                lines.append(part)
                continue
            shown = [_shortened(line, longest) for line in part.lines]
            if part.hidden or shown != part.lines:
                self._conversation.keep_for_pager(self)
                what = _counted(part.hidden, "earlier line") if part.hidden else "shortened"
                lines.append(Line((_omission(what, context),), _BAR, _BAR))
            lines += _output_lines(shown, self.language)
        return lines

    def _excerpt(self) -> _Excerpt:
        lines, count = self.output.lines, self.output.count
        first, shown = self._last_shown
        first += bool(shown) and tuple(lines[first]) == shown
        start = max(first, count - self.max_lines)
        return _Excerpt(start - first, [tuple(line) for line in lines[start:count]])

    def _take_excerpt(self) -> _Excerpt:
        excerpt, lines = self._excerpt(), self.output.lines
        self._last_shown = len(lines) - 1, tuple(lines[-1])
        return excerpt

    def _open_section(self) -> None:
        if not self._section:
            conversation = self._conversation
            goes_on = conversation.last_tool is self
            self._section = _Section(self, [] if goes_on else self.heading)
            conversation.add(self._section, joins=goes_on)
            conversation.last_tool = self


class _Section:
    """One entry of a tool call. It ends once it is given its `final` content."""

    behind = False
    open_size = 0

    def __init__(self, run: ToolRun, heading: list[Line]) -> None:
        self.heading = heading
        self.final: list[Line | _Excerpt] | None = None
        self._run = run

    def draw(self, context: DrawContext) -> Drawn:
        if self.final is not None:
            return Drawn([*self.heading, *self._run.lines_of(self.final, context)], [], done=True)
        if context.rows:
            return Drawn([], self._run.live_lines(self.heading, context))
        heading, self.heading = self.heading, []  # Where nothing is live, the name must not wait.
        return Drawn(heading, [])


def abridged(rows: list[Spans], room: int, context: DrawContext) -> list[Spans]:
    """Keeps the first row, and as much of the start and the end as fits around a mark."""
    if len(rows) <= room:
        return rows
    ending = max(0, room - 1) // 3
    start, end = rows[: max(1, room - 1 - ending)], rows[len(rows) - ending :]
    while len(start) > 1 and not text_of(start[-1]).strip():
        start.pop()
    while end and not text_of(end[0]).strip():
        del end[0]
    mark = Line((_omission(_counted(len(rows) - len(start) - len(end), "more row"), context),))
    return [*start, rows_of([mark._replace(prefix=_INDENT)], context)[0], *end]


def rows_of(lines: Iterable[Line], context: DrawContext) -> list[Spans]:
    return [row.spans for row in lay_out(lines, context.width, context.metrics)]


def with_invisibles_named(text: str) -> str:
    """Writes each character that would not be seen, or would pass for a space, as its code."""

    def name(character: str) -> str:
        return f"⟨U+{ord(character):04X}⟩"

    def is_invisible(character: str) -> bool:
        category = unicodedata.category(character)
        return category in ("Cc", "Cf", "Cs", "Zl", "Zp", "Zs") or bool(_BLANK.match(character))

    return _NOT_ASCII.sub(
        lambda found: "".join(map(name, found[0])) if is_invisible(found[1]) else found[0], text
    )


def finished_tool_lines(name: str, text: str) -> Iterator[Line]:
    """Gives a tool's name and all of its output."""
    return chain(_heading(name, ""), _output_lines(read_lines(text.rstrip("\r\n")), ""))


def _heading(name: str, detail: str) -> list[Line]:
    first, *further = with_invisibles_named(detail).strip(" \t\n").split("\n")
    spans = (Span(with_invisibles_named(name), "tool strong"), Span(f" {first}" if first else ""))
    others = (Line((Span(line),), _INDENT, _INDENT) for line in further)
    return [Line(spans, (Span("● ", "tool"),), _INDENT), *others]


def _omission(what: str, context: DrawContext) -> Span:
    how = f" · {context.expand_key} to read" if context.expand_key else ""
    return Span(f"⋮ {what}{how}", "label emphasis")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def coloured(lines: Sequence[Spans], language: str) -> Iterator[Spans]:
    """A line keeps its own colours. One with none is coloured as `language`."""
    for line, tokens in zip(lines, highlight(language, map(text_of, lines)), strict=True):
        has_colours = any(span.role for span in line)
        yield line if has_colours else tuple(Span(text, role) for text, role in tokens)


def _output_lines(lines: Sequence[Spans], language: str) -> Iterator[Line]:
    """Without a language, what has no colour of its own is muted."""
    muted = (tuple(Span(span.text, span.role or "label") for span in line) for line in lines)
    for spans in coloured(lines, language) if language else muted:
        yield Line(spans, _BAR, _BAR, "char")


def _shortened(line: Spans, longest: int) -> Spans:
    if sum(len(span.text) for span in line) <= longest:
        return line
    return (*next(iter(cut(line, [(0, longest)]))), Span("…"))
