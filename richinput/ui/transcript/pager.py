"""Shows the whole of thinking, or of a tool's output, that was folded when it was printed."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from prompt_toolkit.application import Application, in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, UIContent, UIControl, Window
from prompt_toolkit.styles import merge_styles

from richinput.config.options import Config
from richinput.lines.model import Row
from richinput.lines.wrap import wrap
from richinput.rendering.chunks import document_rows
from richinput.rendering.options import Options
from richinput.terminal.capabilities import Capabilities
from richinput.transcript.conversation import Page
from richinput.ui.paint import BAR_STYLE, fragments_of, hints
from richinput.ui.tty.assembler import ESCAPE_SECONDS
from richinput.ui.tty.chords import key_sequences
from richinput.ui.tty.link import TerminalLink


def open_pager(app: Application[Any], pages: Sequence[Page], config: Config) -> None:
    """Shows the last of `pages` over a running application, which comes back as it was."""

    async def run() -> None:
        async with in_terminal():
            await run_pager(app, pages, config)

    app.create_background_task(run())


async def run_pager(
    app: Application[Any],
    pages: Sequence[Page],
    config: Config,
    is_over: Callable[[], bool] = lambda: False,
) -> None:
    """Shows the last of `pages` on the terminal of `app`, until it is closed or `is_over`."""
    reader = _Reader(pages, config, TerminalLink.of(app).capabilities)

    def keys() -> StyleAndTextTuples:
        others = [("← →", f"{reader.number + 1} of {len(pages)}")] if len(pages) > 1 else []
        return hints(("↑ ↓ Space", "scroll"), *others, ("q", "close"))

    bar = FormattedTextControl(keys)
    layout = HSplit(
        [Window(reader), Window(bar, style="class:richinput.bar", dont_extend_height=True)]
    )

    pager: Application[None] = Application(
        Layout(layout),
        key_bindings=_key_bindings(reader, config),
        style=merge_styles([BAR_STYLE, app.style] if app.style else [BAR_STYLE]),
        color_depth=app.color_depth,
        full_screen=True,
        input=app.input,
        output=app.output,
    )
    pager.ttimeoutlen = ESCAPE_SECONDS

    async def watch() -> None:
        while not is_over():
            await asyncio.sleep(0.1)
        if not pager.is_done:
            pager.exit()

    def start_watching() -> None:
        pager.create_background_task(watch())

    await pager.run_async(start_watching, set_exception_handler=False, handle_sigint=False)


class _Reader(UIControl):
    """Shows one page, whose rows are laid out only as far as the user goes."""

    def __init__(self, pages: Sequence[Page], config: Config, capabilities: Capabilities) -> None:
        self.number, self.top, self.height = len(pages) - 1, 0, 1
        self._pages, self._config, self._capabilities = pages, config, capabilities
        self._width = 0
        self._rows: list[Row] = []
        self._further: Iterator[Row] = iter(())

    def turn(self, step: int) -> None:
        if 0 <= self.number + step < len(self._pages):
            self.number, self.top, self._width = self.number + step, 0, 0

    def create_content(self, width: int, height: int) -> UIContent:
        if width != self._width:
            self._width, self._rows = width, []
            self._further = self._rows_of(self._pages[self.number], width)
        self._rows += islice(self._further, max(0, self.top + height - len(self._rows)))
        self.top, self.height = max(0, min(self.top, len(self._rows) - height)), height
        rows = self._rows[self.top : self.top + height]
        theme = self._capabilities.theme(self._config)

        def line(index: int) -> StyleAndTextTuples:
            return fragments_of(rows[index].spans, theme, self._capabilities.metrics)

        return UIContent(line, line_count=len(rows), show_cursor=False)

    def _rows_of(self, page: Page, width: int) -> Iterator[Row]:
        metrics = self._capabilities.metrics
        if not isinstance(page, list):
            return (row for line in page.whole() for row in wrap(line, width, metrics))
        source = "\n\n".join(part.source.rstrip() for part in page if part.has_text)
        return document_rows(source, Options(self._config, medium="page"), width, metrics)


def _key_bindings(reader: _Reader, config: Config) -> KeyBindings:
    bindings = KeyBindings()

    def scroll(keys: str, distance: Callable[[], int]) -> None:
        def handle(event: KeyPressEvent) -> None:
            reader.top = max(0, reader.top + distance())

        for key in keys.split():
            bindings.add(key)(handle)

    def close(event: KeyPressEvent) -> None:
        if not event.app.is_done:
            event.app.exit()

    scroll("down j enter", lambda: 1)
    scroll("up k", lambda: -1)
    scroll("space pagedown f", lambda: reader.height)
    scroll("pageup b", lambda: -reader.height)
    scroll("home g", lambda: -reader.top)
    scroll("end G", lambda: 2**30)
    bindings.add("left")(lambda event: reader.turn(-1))
    bindings.add("right")(lambda event: reader.turn(1))
    for name in ("q", "escape", "c-c", *config.keys_for("full-thinking")):
        for keys, when in key_sequences(name):
            bindings.add(*keys, filter=when, eager=True)(close)
    return bindings
