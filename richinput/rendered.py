"""`render`: Markdown to text, with no terminal involved."""

from __future__ import annotations

from collections.abc import Iterable

from richinput.config.options import Config
from richinput.lines.model import Row
from richinput.lines.spans import without_trailing_blanks
from richinput.lines.styles import style_of
from richinput.lines.theme import Theme
from richinput.rendering.document import document_rows
from richinput.rendering.options import Options
from richinput.terminal.ansi import encode
from richinput.terminal.capabilities import Capabilities
from richinput.text.metrics import UNICODE_METRICS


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
        """The same, with colour codes."""
        return "\n".join(
            encode(without_trailing_blanks(row.spans), self._theme) for row in self._rows
        )

    def __str__(self) -> str:
        return self.plain

    def __pt_formatted_text__(self) -> list[tuple[str, str]]:
        fragments: list[tuple[str, str]] = []
        for row in self._rows:
            spans = without_trailing_blanks(row.spans)
            fragments += [(style_of(span.role, self._theme), span.text) for span in spans]
            fragments.append(("", "\n"))
        return fragments[:-1]


def render(source: str, width: int = 80, *, config: Config | None = None) -> Rendered:
    """Render `source` to rows of at most `width` cells."""
    if not isinstance(source, str):
        raise TypeError(f"source must be a str, not {type(source).__name__}")
    if width < 1:
        raise ValueError(f"width must be at least 1, not {width}")
    config = config or Config()
    rows = document_rows(source, Options(config), width, UNICODE_METRICS)
    return Rendered(rows, Capabilities.from_environment().theme(config))
