"""The error event, which most APIs shape alike."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    failure,
    field,
    text,
)


def recognises(event: object) -> bool:
    kind = text(event, "type")
    return kind == "error" or (not kind and bool(field(event, "error")))


def read(event: object) -> Iterator[Signal]:
    yield failure(event)
