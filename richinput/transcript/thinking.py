"""Thinking as the reader sees it: a label with a timer, over all, some or none of the text."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from richinput.config.options import Config, is_accessible
from richinput.lines.model import Line, Row, Span, Spans
from richinput.lines.spans import blank, text_of, width_of
from richinput.lines.theme import Color, Theme, rgb
from richinput.lines.wrap import lay_out, wrap
from richinput.text.metrics import Metrics
from richinput.transcript.flow import DrawContext, Drawn, Flow
from richinput.transcript.rules import ThinkingKind


class Thinking:
    """One stretch of thinking. None of it is printed until `finish`, so it can still be folded."""

    def __init__(
        self, config: Config, kind: ThinkingKind, level: str, now: float, *, timed: bool = True
    ) -> None:
        self.timer, self.headlines = Timer(now), Headlines()
        self.kind = kind
        self.has_text = self.finished = False
        self.height = 0  # Rows in the last frame. The reader asked for them, so all stay in view.
        self._config, self._level, self._timed = config, level, timed
        self._pieces: list[str] = []
        self._flow = Flow(config)
        self._rows: list[Spans] = []  # The settled ones, as laid out for `_rows_for`.
        self._rows_for: object = None

    @property
    def source(self) -> str:
        return "".join(self._pieces)

    @property
    def behind(self) -> bool:
        return self._flow.behind

    @property
    def open_size(self) -> int:
        return self._flow.open_size

    def add(self, text: str) -> None:
        if not self.has_text and not (text := text.lstrip()):
            return
        self.has_text = True
        self._pieces.append(text)
        self._flow.add(text)
        if self.kind == "summary":
            self.headlines.add(text)

    def start_paragraph(self) -> None:
        ending = "".join(self._pieces[-2:])[-2:]
        self.add("\n" * (2 - len(ending) + len(ending.rstrip("\n"))))

    def finish(self) -> None:
        self.finished = True
        self._flow.finish()

    def draw(self, context: DrawContext) -> Drawn:
        box = ThinkingBox(self._config, context.width, context.theme, context.metrics)
        tail, done = self._lay_out(context.without_pictures()._replace(width=box.inside))
        total = self._count(tail)
        view = "full" if context.shows_all_thinking else self._configured_view()
        limit = {"collapse": 0, "preview": self._config.thinking_preview_rows, "full": total}[view]
        if not done:  # Open rows must fit on the screen with their label.
            limit = min(limit, max(1, context.rows - box.extra_rows - 1))
        first, settled = max(0, total - limit), len(self._rows)
        shown = (self._rows[first:] + tail[max(0, first - settled) :])[: total - first]
        body = [box.toned(row) for row in shown]
        if body and not self.finished and view == "preview":
            body += [()] * (limit - len(body))

        boxed = self._config.thinking_header and box.kind != "none" and total > 0
        width = box.inside if boxed else context.width
        label = self._label(context, width, total, is_folded=first > 0)
        rows = box.around(label + body) if boxed else label + (box.around(body) if body else [])
        self.height = len(rows)
        lines = [Line(row, wrap="char") for row in rows]
        return Drawn(lines, [], done=True) if done else Drawn([], lines)

    def _lay_out(self, context: DrawContext) -> tuple[list[Spans], bool]:
        """Bring the settled rows up to date. Returns the open ones, and whether that was all."""
        if self._rows_for != (context.width, context.metrics):
            self._rows, self._rows_for = [], (context.width, context.metrics)
            self._flow = Flow(self._config)
            self._flow.add(self.source)
            if self.finished:
                self._flow.finish()
        settled, tail, done = self._flow.draw(context)
        self._rows += (row.spans for row in lay_out(settled, context.width, context.metrics))
        return [row.spans for row in lay_out(tail, context.width, context.metrics)], done

    def _count(self, tail: list[Spans]) -> int:
        """Counts the rows, leaving out blank ones at the end."""
        settled = len(self._rows)
        for count in range(settled + len(tail), 0, -1):
            row = tail[count - settled - 1] if count > settled else self._rows[count - 1]
            if text_of(row).strip():
                return count
        return 0

    def _configured_view(self) -> Literal["collapse", "preview", "full"]:
        if not self.timer.running:
            after = self._config.thinking_after
            return "collapse" if after == "auto" else after
        if self._config.thinking_while == "auto":
            return "preview" if self.kind == "trace" else "collapse"
        return self._config.thinking_while

    def _label(
        self, context: DrawContext, width: int, total: int, *, is_folded: bool
    ) -> list[Spans]:
        config = self._config
        name = config.thinking_label if config.thinking_header else "Thinking"
        seconds = f"{self.timer.reading(context.now):.1f}s"
        past = f"Thought for {seconds}" if self._timed else "Thought"
        title = f"{name} {seconds}" if self.timer.running else past
        if name != "Thinking" and not self.timer.running:
            title = f"{name} · {title}"
        details = []
        if config.thinking_header:
            if total and not is_accessible(config):
                title = f"{'▸' if is_folded else '▾'} {title}"
            details += [self._level] if self._level else []
            details += [f"{total} line{'s' * (total != 1)}"] if is_folded else []
        if is_folded and context.expand_key and not context.shows_all_thinking:
            details.append(f"{context.expand_key} to {'read' if self.finished else 'expand'}")
        # Details give way, so that the label keeps to one row.
        while True:
            line = Line((Span(" · ".join([title, *details]), "label"),))
            rows = wrap(line, width, context.metrics)
            if len(rows) == 1 or not details:
                return [row.spans for row in rows]
            del details[0]


TICK = 1.0  # Seconds between redraws of the timer, and the least that a headline is held.

_HEADLINE = re.compile(r"\*\*([^*\n]+)\*\*[ \t\r]*$|#{1,6}[ \t]+(.+)\n", re.MULTILINE)
_LONGEST_HEADLINE = 200


class Timer:
    """Times are passed in, as seconds on any one clock."""

    def __init__(self, now: float) -> None:
        self._started = self._read_at = now
        self._stopped: float | None = None

    @property
    def running(self) -> bool:
        return self._stopped is None

    def stop(self, now: float) -> None:
        if self._stopped is None:
            self._stopped = now

    def resume(self) -> None:
        self._stopped = None

    def reading(self, now: float) -> float:
        """Seconds passed. While it runs, the reading moves once a tick however often it is read."""
        if self._stopped is not None:
            return self._stopped - self._started
        if now >= self.next_tick:
            self._read_at = now
        return self._read_at - self._started

    @property
    def next_tick(self) -> float:
        return self._read_at + TICK


class Headlines:
    """Follows the lines of a summary that are only bold text or a heading."""

    def __init__(self) -> None:
        self._line = ""
        self._earlier = ""  # The last headline before the open line, which may yet turn into prose.
        self._latest = self._shown = ""
        self._shown_at = 0.0

    def add(self, text: str) -> None:
        for piece in re.split(r"(?<=\n)", text):
            self._line = (self._line + piece)[:_LONGEST_HEADLINE]
            found = _HEADLINE.match(self._line)
            self._latest = (found[1] or found[2]).strip(" \t\r#*") if found else self._earlier
            if piece.endswith("\n"):
                self._line, self._earlier = "", self._latest

    def current(self, now: float) -> str:
        """The latest, unless the one before has been shown for less than a tick."""
        if self._latest != self._shown and (not self._shown or now >= self._shown_at + TICK):
            self._shown, self._shown_at = self._latest, now
        return self._shown


_BORDERS = {"rounded": "╭╮╰╯─│", "thin": "┌┐└┘─│", "thick": "┏┓┗┛━┃"}
_INDENT = 2
_LEAST_INSIDE = 12  # A narrow screen loses the padding first, then the box.


class ThinkingBox:
    """`inside` is the width for the text, and `extra_rows` what the box adds to its height."""

    def __init__(self, config: Config, width: int, theme: Theme, metrics: Metrics) -> None:
        self._config, self._metrics = config, metrics
        has_box = width >= _LEAST_INSIDE + 4 and not is_accessible(config)
        self.kind = config.thinking_box if has_box else "none"
        self._theme, self._ink, self._ground = theme, "", ""
        self._padding = self.extra_rows = 0
        spare = max(0, width - _LEAST_INSIDE)
        if self.kind == "bordered":
            self.inside, self.extra_rows = width - 4, 2
        elif self.kind == "background":
            self._padding = min(config.thinking_padding_x, spare // 2)
            self.inside = width - 2 * self._padding
            self.extra_rows = 2 * config.thinking_padding_y
            self._choose_colors()
        else:
            self._padding = min(_INDENT, spare)
            self.inside = width - self._padding

    def toned(self, spans: Spans) -> Spans:
        """Gives a row of thinking the configured style, which is muted or plain."""
        if self._config.thinking_style == "plain":
            return spans
        return tuple(Span(span.text, muted_role(span.role, self._theme)) for span in spans)

    def around(self, rows: Sequence[Spans]) -> list[Spans]:
        if self.kind == "bordered":
            return self._bordered(rows)
        if self.kind == "none":
            return [blank(self._padding) + row if row else () for row in rows]
        side = blank(self._padding)
        margin: list[Spans] = [()] * self._config.thinking_padding_y
        return [
            tuple(self._on_background(span) for span in side + self._filled(row) + side)
            for row in (*margin, *rows, *margin)
        ]

    def _choose_colors(self) -> None:
        """The text has to suit the box's colour, whatever the terminal's own is."""
        usual = "#eeeeee" if self._theme.background == "light" else "#262626"
        color = self._config.thinking_background or usual
        self._theme = replace(self._theme, background="light" if is_light(color) else "dark")
        self._ground, self._ink = color, "#1c1c1c" if is_light(color) else "#dadada"

    def _on_background(self, span: Span) -> Span:
        ink = self._theme.look(span.role).foreground
        return Span(
            span.text, f"{span.role} fg:{self._ink if ink is None else ink} bg:{self._ground}"
        )

    def _bordered(self, rows: Sequence[Spans]) -> list[Spans]:
        config = self._config
        rounded = config.thinking_border == "thin" and config.thinking_rounded
        *corners, across, down = list(_BORDERS["rounded" if rounded else config.thinking_border])
        color = config.thinking_border_color
        role = f"fg:{color}" if color else "border"
        edge = across * (self.inside + 2)
        return [
            (Span(corners[0] + edge + corners[1], role),),
            *((Span(f"{down} ", role), *self._filled(row), Span(f" {down}", role)) for row in rows),
            (Span(corners[2] + edge + corners[3], role),),
        ]

    def _filled(self, row: Spans) -> Spans:
        return row + blank(self.inside - width_of(row, self._metrics))


@lru_cache(maxsize=1024)
def muted_role(role: str, theme: Theme) -> str:
    """`role` in italics, and in a quieter form of its own colour."""
    own, base = theme.look(role).foreground, theme.look("thinking").foreground
    if own is None or base is None or theme.depth <= 4:
        return f"{role} thinking"
    return f"{role} thinking fg:{mute(own, base, light=theme.background == 'light')}"


def mute(color: Color, base: Color, *, light: bool) -> str:
    """Keep the hue, halve the saturation, and stand out from the background no more than `base`."""
    hue, lightness, saturation = _hls(color)
    lightness = (max if light else min)(lightness, _hls(base)[1])
    channels = colorsys.hls_to_rgb(hue, lightness, saturation / 2)
    return "#" + "".join(f"{round(channel * 255):02x}" for channel in channels)


def is_light(color: Color) -> bool:
    return _hls(color)[1] > 0.5


def _hls(color: Color) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(channel / 255 for channel in rgb(color)))


_TEXT = """\
The roots of $x^2 - 5x + 6$ add up to 5.
Their product is **6**, so try 2 and 3.
A quick check in `python`:
```python
assert all(x*x - 5*x + 6 == 0 for x in (2, 3))
```
Both hold."""


def thinking_sample(config: Config, width: int, theme: Theme, *, done: bool = False) -> list[Row]:
    """Draws a made-up trace of thought, as it looks while it streams or once it is `done`."""
    thinking = Thinking(config, "trace", "high", now=0.0)
    thinking.add(_TEXT)
    if done:
        thinking.timer.stop(12.3)
        thinking.finish()
    context = DrawContext(width, rows=100, theme=theme, now=7.1)
    settled, tail, _ = thinking.draw(context)
    return lay_out(settled + tail, width, context.metrics)
