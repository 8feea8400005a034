"""Ollama's `chat` and `generate`."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    field,
    message_end,
    text,
)

API = "ollama"


def recognises(event: object) -> bool:
    return bool(text(field(event, "message"), "role")) or isinstance(field(event, "response"), str)


def read(chunk: object) -> Iterator[Signal]:
    yield Signal("api", API)
    yield Signal("model", text(chunk, "model"))
    message = field(chunk, "message") or chunk  # `generate` has no message, as `chat` has.
    if thought := text(message, "thinking"):
        yield Signal("thinking", thought)
    yield Signal("text", text(message, "content", "response"))
    if field(message, "tool_calls"):
        yield Signal("tool")
    if field(chunk, "done"):
        yield from message_end(text(chunk, "done_reason"))
