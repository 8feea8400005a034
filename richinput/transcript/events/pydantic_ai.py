"""pydantic-ai's stream events, model responses and run results."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    field,
    items,
    lenient_end,
    text,
)

API = "pydantic-ai"


def recognises(event: object) -> bool:
    is_response = text(event, "kind") == "response"
    return is_response or bool(text(event, "event_kind")) or hasattr(event, "new_messages")


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    kind = text(event, "event_kind")
    if kind == "part_start":
        if not text(event, "previous_part_kind"):  # It is the first part of a response.
            yield Signal("message-end")
        yield from _part(field(event, "part"))
    elif kind == "part_delta":
        delta = field(event, "delta")
        if text(delta, "part_delta_kind") == "text":
            yield Signal("text", text(delta, "content_delta"))
        elif text(delta, "part_delta_kind") == "thinking":
            yield Signal("thinking", text(delta, "content_delta"))
    elif kind == "part_end":
        yield Signal("thinking-end")
    elif kind == "agent_run_result":  # Only the result says why the last response ended.
        for response in _responses(field(event, "result"))[-1:]:
            yield from lenient_end(text(response, "finish_reason"))
    elif not kind:
        for response in _responses(event):
            yield Signal("provider", text(response, "provider_name"))
            yield Signal("model", text(response, "model_name"))
            for part in items(response, "parts"):
                yield from _part(part)
            yield from lenient_end(text(response, "finish_reason"))


def _responses(holder: object) -> list[object]:
    new_messages = field(holder, "new_messages")
    messages = new_messages() if callable(new_messages) else [holder]
    return [message for message in messages if text(message, "kind") == "response"]


def _part(part: object) -> Iterator[Signal]:
    kind = text(part, "part_kind")
    if kind == "text":
        yield Signal("text", text(part, "content"))
    elif kind == "thinking":
        yield Signal("provider", text(part, "provider_name"))
        yield Signal("thinking-part")
        yield Signal("thinking", text(part, "content"))
    elif kind.endswith("-call"):
        yield Signal("tool")
