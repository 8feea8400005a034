"""OpenAI's Chat Completions and Completions, and the servers that copy them."""

from __future__ import annotations

from collections.abc import Iterator

from richinput.transcript.events.signals import (
    Signal,
    field,
    first_alternative,
    items,
    joined,
    lenient_end,
    text,
    unfinished,
)

API = "openai-chat"


def recognises(event: object) -> bool:
    return bool(items(_unwrapped(event), "choices"))


def read(event: object) -> Iterator[Signal]:
    chunk = _unwrapped(event)
    choice = first_alternative(chunk, "choices")
    message = field(choice, "delta", "message")
    if any(field(choice, name) is not None for name in ("delta", "message", "text")):
        yield Signal("api", API)
        yield Signal("model", text(chunk, "model"))
    # Some servers send the same reasoning under two of these names.
    thought = text(message, "reasoning_content", "reasoning", "reasoning_text")
    if thought := thought or joined(items(message, "reasoning_details"), "text", "summary"):
        yield Signal("thinking", thought)
    if answer := text(message, "content", "refusal") or text(choice, "text"):
        yield Signal("text", answer)
    for part in items(message, "content"):
        if text(part, "type") == "thinking":
            yield Signal("thinking", text(part, "thinking") or joined(items(part, "thinking")))
        else:
            yield Signal("text", text(part, "text"))
    if field(message, "tool_calls", "function_call"):
        yield Signal("tool")
    if text(message, "refusal"):
        yield unfinished("refusal")
    if reason := text(choice, "finish_reason"):
        yield from lenient_end(reason)


def _unwrapped(event: object) -> object:
    """OpenAI's `stream()` helper and Mistral's SDK each wrap a chunk."""
    return event if field(event, "choices") else field(event, "chunk", "data")
