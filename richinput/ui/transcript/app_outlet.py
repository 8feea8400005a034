"""The terminal or pipe of a host's application, as a transcript writes to it."""

from __future__ import annotations

from typing import Any

from prompt_toolkit.application import Application
from prompt_toolkit.output.plain_text import PlainTextOutput

from richinput.config.options import Config
from richinput.terminal.blocks import PATIENCE, BlockClient
from richinput.terminal.blocks_frames import FRAME_START
from richinput.ui.transcript.host_theme import HostTheme
from richinput.ui.transcript.presenter import Destination
from richinput.ui.tty.link import TerminalLink


class AppOutlet:
    """Is to a `Transcript` what `Outlet` is to `stream`. `expand_key` names the pager's key."""

    def __init__(self, app: Application[Any], client: BlockClient, expand_key: str) -> None:
        self._app, self._client, self._expand_key = app, client, expand_key
        self._link = TerminalLink.of(app)

    @property
    def is_live(self) -> bool:
        """Whether the output is a terminal that rows can be erased from."""
        return not (isinstance(self._app.output, PlainTextOutput) or self._link.capabilities.dumb)

    def destination(self, config: Config, room: int) -> Destination:
        """Gives the size and colours for one frame, whose tail may take `room` rows."""
        capabilities, style = self._link.capabilities, self._app.renderer.style
        rows, columns = self._app.output.get_size()
        if not self.is_live:
            return Destination(capabilities, None, columns, rows, columns, room=0)
        own, room = capabilities.theme(config), max(0, room)
        theme = HostTheme(own.background, own.depth, style, style.invalidation_hash())
        return Destination(capabilities, theme, columns, rows, columns, room, self._expand_key)

    def write(self, text: str) -> None:
        text = text.replace("\n", "\r\n") if self.is_live else text
        if FRAME_START in text and self._client.awaits_reply and not self._app.is_running:
            # With no prompt to read it, the block protocol's reply would be echoed.
            with self._app.input.raw_mode():
                self._link.send(text)
                self._link.wait_for(lambda: not self._client.awaits_reply, PATIENCE / 4)
        elif text:
            self._link.send(text)
