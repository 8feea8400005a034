"""The `stream_events()` of an `llm` response. They do not say how it ended."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    field,
    text,
)

API = "llm"


def recognises(event: object) -> bool:
    return isinstance(field(event, "chunk"), str) and bool(text(event, "type"))


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    kind = text(event, "type")
    if kind == "text":
        yield Signal("text", text(event, "chunk"))
    elif kind == "reasoning":
        yield Signal("thinking", text(event, "chunk"))
    elif kind == "tool_call_name":
        yield Signal("tool")
