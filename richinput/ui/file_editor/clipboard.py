"""Copying, cutting and pasting."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from prompt_toolkit.application import get_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from richinput.ui.tty.clipboard import copy


@dataclass
class Clipboard:
    buffer: Buffer
    notify: Callable[[str], None]

    def copy(self, verb: str = "Copied") -> None:
        """The selection stays, so that a second Ctrl+C copies again and does not abort."""
        start, end = self.buffer.document.selection_range()
        if start < end:
            notice = copy(get_app(), self.buffer.text[start:end], "the selection")
            self.notify(notice.replace("Copied", verb, 1))

    def cut(self) -> None:
        self.copy("Cut")
        self.buffer.cut_selection()

    def paste(self) -> None:
        """Acts as the terminal's own paste does, wherever the focus is."""
        app = get_app()
        if text := app.clipboard.get_data().text:
            app.key_processor.feed(KeyPress(Keys.BracketedPaste, text), first=True)
        else:
            self.notify("Nothing has been copied here. For other text, use your terminal's paste.")
