"""Reads thinking that has already gone to scrollback, where it can no longer be unfolded."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.styles import merge_styles

from richinput.config.options import Config
from richinput.lines.model import Row
from richinput.rendering.document import document_rows
from richinput.rendering.options import Options
from richinput.terminal.capabilities import Capabilities
from richinput.ui.paint.fragments import fragments_of
from richinput.ui.paint.hints import BAR_STYLE, hints
from richinput.ui.tty.chords import key_sequences
from richinput.ui.tty.link import TerminalLink


def open_pager(app: Application[Any], source: str, config: Config) -> None:
    """Show `source` over a running application, which comes back as it was."""
    page = _Page(source, config, TerminalLink.of(app).capabilities)
    bar = FormattedTextControl(lambda: hints(("↑ ↓ Space", "scroll"), ("q", "close")))
    layout = HSplit(
        [Window(page), Window(bar, style="class:richinput.bar", dont_extend_height=True)]
    )

    async def run() -> None:
        async with in_terminal():
            pager: Application[None] = Application(
                Layout(layout),
                key_bindings=_key_bindings(page, config),
                style=merge_styles([BAR_STYLE, app.style] if app.style else [BAR_STYLE]),
                color_depth=app.color_depth,
                full_screen=True,
                input=app.input,
                output=app.output,
            )
            pager.ttimeoutlen = 0.05
            await pager.run_async(handle_sigint=False, set_exception_handler=False)

    app.create_background_task(run())


class _Page(UIControl):
    """Rows are laid out only as far as the reader goes."""

    def __init__(self, source: str, config: Config, capabilities: Capabilities) -> None:
        self.top, self.height = 0, 1
        self._source, self._config, self._capabilities = source, config, capabilities
        self._width = 0
        self._rows: list[Row] = []
        self._further: Iterator[Row] = iter(())

    def create_content(self, width: int, height: int) -> UIContent:
        if width != self._width:
            options, metrics = Options(self._config), self._capabilities.metrics
            self._width, self._rows = width, []
            self._further = document_rows(self._source, options, width, metrics)
        self._rows += islice(self._further, max(0, self.top + height - len(self._rows)))
        self.top, self.height = max(0, min(self.top, len(self._rows) - height)), height
        rows = self._rows[self.top : self.top + height]
        theme = self._capabilities.theme(self._config)

        def line(index: int) -> StyleAndTextTuples:
            return fragments_of(rows[index].spans, theme, self._capabilities.metrics)

        return UIContent(line, line_count=len(rows), show_cursor=False)


def _key_bindings(page: _Page, config: Config) -> KeyBindings:
    bindings = KeyBindings()

    def scroll(keys: str, distance: Callable[[], int]) -> None:
        def handle(event: KeyPressEvent) -> None:
            page.top = max(0, page.top + distance())

        for key in keys.split():
            bindings.add(key)(handle)

    def close(event: KeyPressEvent) -> None:
        if not event.app.is_done:
            event.app.exit()

    scroll("down j enter", lambda: 1)
    scroll("up k", lambda: -1)
    scroll("space pagedown f", lambda: page.height)
    scroll("pageup b", lambda: -page.height)
    scroll("home g", lambda: -page.top)
    scroll("end G", lambda: 2**30)
    for name in ("q", "escape", "c-c", *config.keys_for("full-thinking")):
        for keys, when in key_sequences(name):
            bindings.add(*keys, filter=when, eager=True)(close)
    return bindings
