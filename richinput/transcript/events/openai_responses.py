"""OpenAI's Responses."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    failure,
    field,
    items,
    joined,
    message_end,
    text,
    unfinished,
)

API = "openai-responses"


def recognises(event: object) -> bool:
    return text(event, "type").startswith("response.") or text(event, "object") == "response"


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    if kind := text(event, "type"):
        yield from _event(kind.removeprefix("response."), event)
    else:
        yield from _names(event)
        yield from read_output(event)
        yield from _end(text(event, "status"), event)


def read_output(response: object) -> Iterator[Signal]:
    for item in items(response, "output"):
        kind = text(item, "type")
        if kind == "reasoning":
            for part in (*items(item, "summary"), *items(item, "content")):
                yield Signal("thinking-part")
                yield Signal("thinking", text(part, "text"))
        elif kind == "message":
            content = items(item, "content")
            yield Signal("text", joined(content, "text", "refusal"))
            yield from message_end("refusal" if joined(content, "refusal") else "")
        elif kind.endswith("_call"):
            yield Signal("tool")


def _event(kind: str, event: object) -> Iterator[Signal]:
    item = text(field(event, "item"), "type")
    if kind == "output_text.delta":
        yield Signal("text", text(event, "delta"))
    elif kind == "refusal.delta":
        yield Signal("text", text(event, "delta"))
        yield unfinished("refusal")
    elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
        yield Signal("thinking", text(event, "delta"))
    elif kind == "reasoning_summary_part.added":
        yield Signal("thinking-part")
    elif item == "reasoning":
        yield Signal("thinking-part" if kind == "output_item.added" else "thinking-end")
    elif (kind, item) == ("output_item.done", "message"):
        yield Signal("message-end")
    elif kind == "output_item.added" and item.endswith("_call"):
        yield Signal("tool")
    elif kind == "created":
        yield from _names(field(event, "response"))
    elif kind in ("completed", "incomplete", "failed"):
        yield from _end(kind, field(event, "response"))


def _names(response: object) -> Iterator[Signal]:
    yield Signal("model", text(response, "model"))
    yield Signal("level", text(field(response, "reasoning"), "effort"))


def _end(status: str, response: object) -> Iterator[Signal]:
    if status == "failed":
        yield failure(response)
    elif status in ("incomplete", "cancelled"):
        yield from message_end(text(field(response, "incomplete_details"), "reason") or status)
    else:
        yield Signal("message-end")
