"""`render` and `Markdown`: Markdown to text, with no terminal involved.

This module is not called `render`, since importing it would then hide the function.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from richinput.config.options import DEFAULTS, Config, require_config
from richinput.lines.model import Row, Spans
from richinput.lines.spans import address_in, width_of, without_trailing_blanks
from richinput.lines.styles import style_of
from richinput.lines.theme import Color, Theme
from richinput.rendering.chunks import document_rows
from richinput.rendering.options import Options, printed_medium
from richinput.terminal.ansi import encode
from richinput.terminal.capabilities import Capabilities
from richinput.text.controls import require_text
from richinput.text.metrics import UNICODE_METRICS
from richinput.text.patterns import lazy_module

if TYPE_CHECKING:
    from rich import measure, segment, style
    from rich.console import Console, ConsoleOptions
else:  # Rich is not a dependency: only a program that has it asks for these.
    measure, segment, style = (
        lazy_module(f"rich.{name}") for name in ("measure", "segment", "style")
    )

# Rich may squeeze a table's column to this many cells, where its text is wider.
_LEAST_WIDTH = 8


class Rendered:
    """Rendered Markdown. It is also formatted text, for `print_formatted_text` or a `Label`."""

    def __init__(self, rows: Iterable[Row], theme: Theme) -> None:
        self._rows = list(rows)
        self._theme = theme

    @property
    def plain(self) -> str:
        """The rows, joined by line breaks."""
        return "\n".join(row.text.rstrip(" ") for row in self._rows)

    @property
    def ansi(self) -> str:
        """The same, with colour codes and no other, so that any reader of those can take it."""
        return "\n".join(encode(self._trimmed_rows(), replace(self._theme, links=False)))

    def __str__(self) -> str:
        return self.plain

    def __pt_formatted_text__(self) -> list[tuple[str, str]]:
        fragments: list[tuple[str, str]] = []
        for spans in self._trimmed_rows():
            fragments += [(style_of(span.role, self._theme), span.text) for span in spans]
            fragments.append(("", "\n"))
        return fragments[:-1]

    def _trimmed_rows(self) -> list[Spans]:
        return [without_trailing_blanks(row.spans) for row in self._rows]


class Markdown:
    """A Rich renderable, drawn at whatever width Rich or Textual gives it."""

    def __init__(self, source: str, config: Config | None = None) -> None:
        self.source = require_text(source, "source")
        self.config = config
        if config is not None:
            require_config(config)
        self._last: tuple[object, list[Spans]] = (None, [])

    def __rich_console__(
        self, console: Console, options: ConsoleOptions
    ) -> Iterator[segment.Segment]:
        depth = 4 if console.color_system in ("standard", "windows") else 24
        theme = Capabilities.from_environment()._replace(depth=depth).theme(self.config or DEFAULTS)
        for spans in self._rows(options.max_width):
            for span in spans:
                yield segment.Segment(span.text, rich_style(span.role, theme))
            yield segment.Segment.line()

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> measure.Measurement:
        rows = self._rows(options.max_width)
        widest = max((width_of(spans, UNICODE_METRICS) for spans in rows), default=0)
        return measure.Measurement(min(widest, _LEAST_WIDTH), widest)

    def _rows(self, width: int) -> list[Spans]:
        """Keeps the last result, since Rich measures before it draws and Textual draws often."""
        wanted = (self.source, self.config, width)
        if self._last[0] != wanted:
            rendered = render(self.source, max(1, width), config=self.config)
            self._last = wanted, rendered._trimmed_rows()
        return self._last[1]


def render(source: str, width: int = 80, *, config: Config | None = None) -> Rendered:
    """Render `source` to rows of at most `width` cells."""
    if width < 1:
        raise ValueError(f"width must be at least 1, not {width}")
    config = config or DEFAULTS
    rows = document_rows(
        require_text(source, "source"),
        Options(config, medium=printed_medium(config)),
        width,
        UNICODE_METRICS,
    )
    return Rendered(rows, Capabilities.from_environment().theme(config))


@lru_cache(maxsize=1024)
def rich_style(role: str, theme: Theme) -> style.Style | None:
    def name(color: Color | None) -> str | None:
        return f"color({color})" if isinstance(color, int) else color

    look = theme.look(role)
    # False would switch off what an enclosing panel or cell has switched on.
    found = style.Style(
        color=name(look.foreground),
        bgcolor=name(look.background),
        bold=look.bold or None,
        italic=look.italic or None,
        underline=look.underline or None,
        strike=look.strike or None,
        link=address_in(role) or None,
    )
    return found or None
