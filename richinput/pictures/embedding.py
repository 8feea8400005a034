"""Diagrams and images as data URLs, for a self-contained page."""

from __future__ import annotations

import base64

from richinput.media.jobs import File, PictureError
from richinput.media.scheduler import Client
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
        return self._url(Task(_diagram_url, source, 10.0))

    def image_url(self, reference: str) -> str:
        """The file's own bytes, if they are SVG or decode as an image."""
        try:
            self._client.settle(lambda: self._access.resolve(reference))
            if self._allow_outside:
                self._access.allow(self._access.awaiting_consent())
            file = self._access.resolve(reference)
            if not isinstance(file, File):
                raise file or PictureError("took too long")
            return self._url(Task(_image_url, file))
        finally:
            self._access.keep_only(())  # The limit on how many is for drafts.

    def _url(self, task: Task) -> str:
        result = self._client.settle(lambda: self._client.ask(task))
        self._client.forget(lambda task: True)
        if isinstance(result, str):
            return result
        raise PictureError(str(result or "took too long"))


def _diagram_url(source: str) -> str:
    from richinput.media import mermaid

    svg = mermaid.to_svg(source, dark=False)
    _, _, width, height = svg.attrib["viewBox"].split()
    svg.attrib.update(width=width, height=height, style="background:#fff")
    return _data_url("image/svg+xml", mermaid.serialize(svg).encode())


def _image_url(file: File) -> str:
    from richinput.media.files import read
    from richinput.media.photos import media_type

    data = read(file)
    is_svg = file.path.lower().endswith(".svg") and b"<svg" in data
    return _data_url("image/svg+xml" if is_svg else media_type(data), data)


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"
