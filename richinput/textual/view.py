"""`MarkdownView`: a transcript's flow of Markdown, as a widget."""

from __future__ import annotations

from typing import ClassVar, NamedTuple

from textual.cache import LRUCache
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from richinput.config.options import Config, require_config
from richinput.lines.model import Line, Row
from richinput.lines.spans import text_of
from richinput.lines.wrap import wrap
from richinput.text.controls import require_text
from richinput.textual.paint import COMPONENT_CSS, COMPONENTS, METRICS, Painter, with_role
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
        self._settled = 0

    def advance(self, *, is_at_rest: bool) -> list[int]:
        """Lays out one slice of what is new. Returns the numbers of the rows that differ."""
        context = DrawContext(self.width, metrics=METRICS)
        drawn = self.flow.draw(context)
        tail = self.flow.ending(context) if is_at_rest and not self.flow.behind else drawn.tail
        first, settled = self._settled, self._placed(drawn.settled)
        old, new = self.rows[first:], settled + self._placed(tail)
        self.rows[first:] = new
        self._settled += len(settled)
        count = max(len(old), len(new))
        return [first + at for at in range(count) if old[at : at + 1] != new[at : at + 1]]

    def _placed(self, lines: list[Line]) -> list[_Placed]:
        return [
            _Placed(row, line if number else None)
            for line in lines
            for number, row in enumerate(wrap(line, self.width, METRICS))
        ]


class MarkdownView(ScrollView):
    """Shows Markdown and math, whole or as it arrives. It scrolls if its height is limited."""

    COMPONENT_CLASSES: ClassVar[set[str]] = COMPONENTS
    DEFAULT_CSS = f"""
    MarkdownView {{
        width: 1fr;
        height: auto;
        overflow-x: hidden;
        color: $foreground;
        {COMPONENT_CSS}
    }}
    """

    def __init__(
        self,
        text: str = "",
        config: Config | None = None,
        *,
        name: str | None = None,
        id: str | None = None,
        classes: str | None = None,
        disabled: bool = False,
    ) -> None:
        super().__init__(name=name, id=id, classes=classes, disabled=disabled)
        self._config = Config() if config is None else require_config(config)
        self._parts = [require_text(text)]
        # The rows on screen are `_latest`'s, unless that is still catching up at a new width.
        self._shown = self._latest = _Layout("", self._config, 0)
        self._is_due = self._is_paused = self._is_stream = self._has_grown = False
        self._is_at_rest = True
        self._references = 0
        self._painter: Painter | None = None
        self._strips: LRUCache[int, Strip] = LRUCache(512)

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
        self._parts.append(require_text(delta))
        self._latest.flow.add(delta)
        if self._is_at_rest and self.is_mounted:
            self._is_at_rest = False
            self.set_timer(_REST, self._rest)
        self._is_stream = self._has_grown = True
        self._schedule()

    def update(self, text: str) -> None:
        """Replaces the text. If that only adds to it, this costs what `append` does."""
        if self.text and require_text(text).startswith(self.text):
            self.append(text[len(self.text) :])
            return
        self._parts, self._is_stream = [require_text(text)], False
        self._shown = self._latest = _Layout(text, self._config, self._latest.width)
        self._is_paused = False
        self._repaint()
        self._schedule()

    @property
    def is_container(self) -> bool:
        """Older versions take a ScrollView for one, and so let none of its text be selected."""
        return False

    def allow_focus(self) -> bool:
        return self.max_scroll_y > 0

    def get_content_width(self, container: Size, viewport: Size) -> int:
        return container.width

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

    def selection_updated(self, selection: Selection | None) -> None:
        self._repaint()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._painter = None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painter and self._painter.base != self.rich_style:
            self._painter = None
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        if self._painter is None:
            self._painter = Painter(self)
            self._strips.clear()
        number, rows = y + self.scroll_offset.y, self._shown.rows
        if number >= len(rows):
            return self._painter.strip((), self.size.width)
        strip = self._strips.get(number)
        if strip is None:
            row, selection = rows[number].row, self.text_selection
            spans = row.spans
            if span := selection and selection.get_span(number):
                end = len(row.text) if span[1] < 0 else span[1]
                spans = with_role(spans, span[0], end, "screen--selection")
            strip = self._painter.strip(spans, self._shown.width).apply_offsets(0, number)
            self._strips[number] = strip
        return strip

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

    def _schedule(self) -> None:
        self._is_due = True
        self.check_idle()

    def _draw(self) -> None:
        latest, changed = self._latest, self._latest.advance(is_at_rest=self._is_at_rest)
        self._is_due = latest.flow.behind
        if latest.flow.behind:
            self._pause(_BREATH)
        elif (seconds := latest.flow.open_size / _OPEN_SIZE_A_SECOND) > 1 / 60:
            self._pause(min(seconds, _REST))
        if latest is self._shown:
            for number in changed:
                self._strips.discard(number)
            if changed:
                self.refresh_lines(changed[0], changed[-1] - changed[0] + 1)
        elif not latest.flow.behind or len(self._shown.rows) <= len(latest.rows):
            self._shown = latest
            self._repaint()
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

    def _repaint(self) -> None:
        self._strips.clear()
        self.refresh()
