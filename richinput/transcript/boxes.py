"""The box around thinking: none, a background or a border."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from richinput.config.options import Config
from richinput.lines.model import Span, Spans
from richinput.lines.spans import blank, width_of
from richinput.lines.theme import Theme
from richinput.text.metrics import Metrics
from richinput.transcript.muting import is_light, muted_role

_BORDERS = {"rounded": "╭╮╰╯─│", "thin": "┌┐└┘─│", "thick": "┏┓┗┛━┃"}
_INDENT = 2
_LEAST_INSIDE = 12  # A narrow screen loses the padding first, then the box.


class ThinkingBox:
    """`inside` is the width for the text, and `extra_rows` what the box adds to its height."""

    def __init__(self, config: Config, width: int, theme: Theme, metrics: Metrics) -> None:
        self._config, self._metrics = config, metrics
        self.kind = config.thinking_box if width >= _LEAST_INSIDE + 4 else "none"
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
