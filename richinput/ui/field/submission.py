"""Remembers the images of the text that was last submitted."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from prompt_toolkit.application import Application

from richinput.ui.field.state import Field
from richinput.ui.toolkit.accepting import before_accept

if TYPE_CHECKING:
    from richinput.pictures.consent import ImageAccess


class Submission:
    """Notes the text and its consent at a submit. Files are read only if `images` is called.

    `app` is a prompt's own application, which a host may also end without accepting the buffer.
    """

    def __init__(
        self, field: Field, access: Callable[[], ImageAccess], app: Application[Any] | None
    ) -> None:
        self.images: Callable[[], tuple[str, ...]] = tuple
        self._field, self._access, self._app = field, access, app
        self._is_accepted = False
        self._stop_hearing = before_accept(field.buffer, self._accepted)
        if app:
            app.after_render += self._after_frame

    def note(self, text: str) -> None:
        config, base = self._field.config, self._field.directory
        allowed = self._access().allowed_files()

        @cache
        def images() -> tuple[str, ...]:
            from richinput.pictures.submitted import readable_images  # It loads the parser.

            return readable_images(text, config, base, allowed)

        self.images = images

    def close(self) -> None:
        self._stop_hearing()
        app, self._app = self._app, None
        if app:
            app.after_render -= self._after_frame

    def _accepted(self) -> None:
        self._is_accepted = True
        self.note(self._field.buffer.text)

    def _after_frame(self, app: Application[Any]) -> None:
        if app.is_done and app.future:
            if app.future.cancelled() or app.future.exception():
                self.images = tuple
            elif not self._is_accepted:
                self.note(self._field.buffer.text)
        self._is_accepted = False
