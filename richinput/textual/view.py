"""`MarkdownView`: a transcript's flow of Markdown, as a widget."""

from __future__ import annotations

from typing import NamedTuple

from textual.geometry import Size
from textual.selection import Selection
from textual.strip import Strip

from richinput.config.options import Config
from richinput.lines.model import Line, Row
from richinput.lines.spans import text_of
from richinput.lines.wrap import wrap
from richinput.text.controls import CodeUnits, require_text
from richinput.textual.rows import METRICS, MarkdownRows, with_role
from richinput.transcript.flow import DrawContext, Flow

# After this many seconds with no append, the text is shown as if it had ended.
_REST = 0.25
# Between two slices of a long text, the app has this many seconds for its keys.
_BREATH = 0.001
# Each frame parses the open block again, so the next waits a second for this many characters of it.
_OPEN_SIZE_A_SECOND = 100_000


class _Placed(NamedTuple):
    row: Row
    # The line that this row goes on with, unless it is that line's first.
    continues: Line | None


class _Layout:
    """A text's rows at one width. Settled rows are made once, and only the tail is made again."""

    def __init__(self, text: str, config: Config, width: int) -> None:
        self.width = width
        self.rows: list[_Placed] = []
        self.flow = Flow(config)
        self.flow.add(text.removeprefix("\ufeff"))
        self.settled = 0

    def advance(self, *, is_at_rest: bool) -> None:
        """Lays out one slice of what is new."""
        context = DrawContext(self.width, metrics=METRICS)
        drawn = self.flow.draw(context)
        tail = self.flow.ending(context) if is_at_rest and not self.flow.behind else drawn.tail
        settled = self._placed(drawn.settled)
        self.rows[self.settled :] = settled + self._placed(tail)
        self.settled += len(settled)

    def _placed(self, lines: list[Line]) -> list[_Placed]:
        return [
            _Placed(row, line if number else None)
            for line in lines
            for number, row in enumerate(wrap(line, self.width, METRICS))
        ]


class MarkdownView(MarkdownRows):
    """Shows Markdown and math, whole or as it arrives. It scrolls if its height is limited."""

    def _start(self, text: str, width: int = 0) -> None:
        self._code_units = CodeUnits()
        self._parts = [self._code_units.join(text)]
        # The rows on screen are `_latest`'s, unless that is still catching up at a new width.
        self._shown = self._latest = _Layout(self.text, self._config, width)
        self._is_paused = self._is_stream = self._has_grown = False
        self._is_at_rest = True
        self._references = 0

    @property
    def text(self) -> str:
        """The whole source."""
        self._parts = ["".join(self._parts)]
        return self._parts[0]

    @text.setter
    def text(self, text: str) -> None:
        self.update(text)

    def append(self, delta: str) -> None:
        """Adds to the end. However many appends come before a frame, they are drawn once."""
        delta, is_first = self._code_units.join(require_text(delta)), not any(self._parts)
        self._parts.append(delta)
        self._latest.flow.add(delta.removeprefix("\ufeff") if is_first else delta)
        if self._is_at_rest and self.is_mounted:
            self._is_at_rest = False
            self.set_timer(_REST, self._rest)
        self._is_stream = self._has_grown = True
        self._schedule()

    def update(self, text: str) -> None:
        """Replaces the text. If that only adds to it, this costs what `append` does."""
        if self.text and require_text(text).startswith(self.text):
            self._code_units = CodeUnits()  # Any half of a pair that waits is in `text` too.
            self.append(text[len(self.text) :])
            return
        self._start(require_text(text), self._latest.width)
        self.refresh()
        self._schedule()

    def allow_focus(self) -> bool:
        return self.max_scroll_y > 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        self._fit(width - self.scrollbar_size_vertical)
        return len(self._shown.rows)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        """The text as it shows, with each wrapped line joined again."""
        rows, copied = self._shown.rows, []
        for number, (row, continues) in enumerate(rows):
            if span := selection.get_span(number):
                text, (start, end) = row.text, span
                joint = "\n"
                if continues:
                    indent = len(text_of(continues.continuation))
                    start = max(start, indent)
                    # A break between words has taken the space that stood there.
                    across = rows[number - 1].row.text[indent:][-16:] + text[indent:]
                    joint = "" if across in text_of(continues.spans).expandtabs(4) else " "
                copied += [joint, text[start : None if end < 0 else end]]
        return "".join(copied[1:]), "\n"

    def render_line(self, y: int) -> Strip:
        number, rows, selection = y + self.scroll_offset.y, self._shown.rows, self.text_selection
        if number >= len(rows):
            return self._strip(())
        row = rows[number].row
        spans = row.spans
        if span := selection and selection.get_span(number):
            end = len(row.text) if span[1] < 0 else span[1]
            spans = with_role(spans, span[0], end, "screen--selection")
        return self._strip(spans).apply_offsets(0, number)

    def on_resize(self) -> None:
        self._fit(self.scrollable_content_region.width)

    def watch_show_vertical_scrollbar(self) -> None:
        self.call_later(self.on_resize)

    def on_idle(self) -> None:
        if self._is_due and self._latest.width and not self._is_paused:
            self._draw()

    def _fit(self, width: int) -> None:
        if width > 0 and width != self._latest.width:
            self._latest = _Layout(self.text, self._config, width)
            self._draw()

    def _draw(self) -> None:
        latest, top = self._latest, self._latest.settled
        old = latest.rows[top:]
        latest.advance(is_at_rest=self._is_at_rest)
        self._is_due = latest.flow.behind
        if latest.flow.behind:
            self._pause(_BREATH)
        elif (seconds := latest.flow.open_size / _OPEN_SIZE_A_SECOND) > 1 / 60:
            self._pause(min(seconds, _REST))
        if latest is self._shown:
            self._refresh_changed(old, latest.rows[top:], top)
        elif not latest.flow.behind or len(self._shown.rows) <= len(latest.rows):
            self._shown = latest
            self.refresh()
        was_at_end = self.is_vertical_scroll_end
        self.virtual_size = Size(self._shown.width, len(self._shown.rows))
        is_limited = self.styles.max_height or not self.styles.is_auto_height
        if self._is_stream and was_at_end and is_limited:
            self.scroll_to(y=self.max_scroll_y, animate=False, force=True)

    def _pause(self, seconds: float) -> None:
        def go_on() -> None:
            self._is_paused = False
            self.check_idle()

        self._is_paused = True
        self.set_timer(seconds, go_on)

    def _rest(self) -> None:
        """A stream has no end that we hear of, so a pause stands for one."""
        if self._has_grown:
            self._has_grown = False
            self.set_timer(_REST, self._rest)
            return
        self._is_at_rest = True
        if self._references != len(references := self._latest.flow.references):
            # Lines that settled before a link was defined show it as source.
            self._references = len(references)
            self._latest = _Layout(self.text, self._config, self._latest.width)
        self._schedule()
