"""A whole text as rows."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.lines.model import Row
from richinput.rendering.chunks import chunk_rows
from richinput.rendering.options import Options
from richinput.syntax.chunk import references_in
from richinput.syntax.scanner import chunks
from richinput.text.controls import as_document
from richinput.text.metrics import Metrics


def document_rows(source: str, options: Options, width: int, metrics: Metrics) -> Iterator[Row]:
    found = list(chunks(as_document(source)))
    options = options._replace(references=references_in(found), columns=width)
    for chunk in found:
        yield from chunk_rows(chunk, options, width, metrics)
