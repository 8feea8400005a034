"""Anthropic's Messages."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    field,
    items,
    message_end,
    text,
)

API = "anthropic-messages"


def recognises(event: object) -> bool:
    kind = text(event, "type")
    is_whole = kind == "message" and bool(text(event, "model"))
    return is_whole or kind.startswith(("message_", "content_block_"))


def read(event: object) -> Iterator[Signal]:
    yield Signal("api", API)
    kind = text(event, "type")
    if kind == "message":
        yield Signal("model", text(event, "model"))
        for block in items(event, "content"):
            yield from _content(block)
        yield from message_end(text(event, "stop_reason"))
    elif kind == "message_start":
        yield Signal("model", text(field(event, "message"), "model"))
    elif kind == "message_delta" and (reason := text(field(event, "delta"), "stop_reason")):
        yield from message_end(reason)
    elif kind == "message_stop":
        yield Signal("message-end")
    elif kind == "content_block_stop":
        yield Signal("thinking-end")
    elif kind in ("content_block_start", "content_block_delta"):
        yield from _content(field(event, "content_block", "delta"))


def _content(content: object) -> Iterator[Signal]:
    kind = text(content, "type")
    if kind in ("thinking", "redacted_thinking"):
        yield Signal("thinking-part")
    if kind in ("thinking", "thinking_delta"):
        yield Signal("thinking", text(content, "thinking"))
    elif kind in ("text", "text_delta"):
        yield Signal("text", text(content, "text"))
    elif kind.endswith("tool_use"):
        yield Signal("tool")
