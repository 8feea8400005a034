"""Diagrams and images as data URLs, for a self-contained page."""

from __future__ import annotations

import base64

from richinput.media.jobs import File, PictureError
from richinput.media.scheduler import Client
from richinput.media.tasks import page_image, page_svg
from richinput.media.worker import Task
from richinput.pictures.consent import ImageAccess


class Embedder:
    """Both methods block, and raise PictureError with the reason.

    Relative paths start at `base`. A file outside the working directory needs `allow_outside`.
    """

    def __init__(self, base: str | None = None, *, allow_outside: bool = False) -> None:
        self._client = Client(1, lambda: None)
        self._access = ImageAccess(self._client, base)
        self._allow_outside = allow_outside

    def diagram_url(self, source: str) -> str:
        """An SVG, to be shown with `img`, in which nothing runs or loads."""
        return self._url(Task(page_svg, source, 10.0))

    def image_url(self, reference: str) -> str:
        """The file's own bytes, if they are SVG or decode as an image."""
        try:
            self._client.settle(lambda: self._access.resolve(reference))
            if self._allow_outside:
                self._access.allow(self._access.awaiting_consent())
            file = self._access.resolve(reference)
            if not isinstance(file, File):
                raise file or PictureError("took too long")
            return self._url(Task(page_image, file))
        finally:
            self._access.keep_only(())  # The limit on how many is for drafts.

    def _url(self, task: Task) -> str:
        result = self._client.settle(lambda: self._client.ask(task))
        self._client.forget(lambda task: True)
        if isinstance(result, tuple):
            media_type, data = result
            return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
        raise PictureError(str(result or "took too long"))
