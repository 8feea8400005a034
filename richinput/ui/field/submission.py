"""Remembers the images of the text that was last submitted."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from prompt_toolkit import print_formatted_text
from prompt_toolkit.application import Application, get_app
from prompt_toolkit.output.vt100 import Vt100_Output

from richinput.config.actions import spoken
from richinput.lines.model import Line, Row, Span
from richinput.lines.wrap import lay_out
from richinput.terminal.device import terminal_fd
from richinput.text.changes import Change
from richinput.text.controls import visible
from richinput.text.metrics import Metrics
from richinput.ui.field.state import Addon, Field
from richinput.ui.toolkit.buffers import before_accept

if TYPE_CHECKING:
    from richinput.pictures.consent import ImageAccess


class Submission(Addon):
    """Notes the text and its consent at a submit. Files are read only if `images` is called.

    Only a host that calls it would send them on, so that is when the user hears of any left out.
    `app` is a prompt's own application, which a host may also end without accepting the buffer.
    """

    def __init__(
        self, field: Field, access: Callable[[], ImageAccess], app: Application[Any] | None
    ) -> None:
        self.images: Callable[[], tuple[str, ...]] = tuple
        self._field, self._access, self._app = field, access, app
        self._is_accepted = False
        self._notices: list[Line] = []
        self._stop_hearing = before_accept(field.buffer, self._accepted)
        if app:
            app.after_render += self._after_frame

    def note(self, text: str) -> None:
        config, base = self._field.config, self._field.directory
        allowed = self._access().allowed_files()

        @cache
        def images() -> tuple[str, ...]:
            from richinput.pictures.submitted import readable_images  # It loads the parser.

            key = next(map(spoken, config.keys_for("allow-images")), "")
            return readable_images(text, config, base, allowed, self._tell, key)

        self.images = images

    def rows_below(self, width: int, metrics: Metrics) -> Sequence[Row]:
        return lay_out(self._notices, width, metrics)

    def changed(self, change: Change) -> None:
        if self._field.editor.text:
            self._notices = []

    def close(self) -> None:
        self._stop_hearing()
        app, self._app = self._app, None
        if app:
            app.after_render -= self._after_frame

    def _tell(self, notice: str) -> None:
        """A prompt has ended, so its notice is printed. An area's stays until the next draft."""
        if self._app is None:
            if self not in self._field.addons:
                self._field.addons.append(self)
            self._notices.append(Line((Span(notice, "alert.warning"),)))
            get_app().invalidate()
        elif isinstance(self._app.output, Vt100_Output) and terminal_fd(self._app.output) is None:
            print_formatted_text(visible(notice), output=self._app.output)  # As for an SSH client.
        else:
            print(visible(notice), file=sys.stderr)

    def _note_draft(self) -> None:
        """A path in a verbatim paste has no card, and so is not sent."""
        self.note(self._field.sync().readable)
        self._field.editor.remember()

    def _accepted(self) -> None:
        self._is_accepted = True
        self._note_draft()

    def _after_frame(self, app: Application[Any]) -> None:
        if app.is_done and app.future:
            if app.future.cancelled() or app.future.exception():
                self.images = tuple
            elif not self._is_accepted:
                self._note_draft()
        self._is_accepted = False
