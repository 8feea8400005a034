"""The pictures that a whole text wants."""

from __future__ import annotations

from richinput.config.options import Config
from richinput.rendering.document import document_rows
from richinput.rendering.options import Options
from richinput.rendering.pictures import PictureRequest
from richinput.text.metrics import UNICODE_METRICS


def pictures_in(source: str, config: Config) -> list[PictureRequest]:
    """Each once, in order. Formulas inside a line of text count only if there is nothing larger."""
    found: list[PictureRequest] = []
    for _ in document_rows(source, Options(config, pictures=found.append), 80, UNICODE_METRICS):
        pass
    unique = list({(request.kind, request.source): request for request in found}.values())
    return [request for request in unique if request.kind != "inline-math"] or unique
