"""Reads model providers' stream events, as SDK objects or dicts, without changing them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

OPENAI_CHAT = "openai-chat"
OPENAI_RESPONSES = "openai-responses"
ANTHROPIC_MESSAGES = "anthropic-messages"
GOOGLE_GENAI = "google-genai"


class Signal(NamedTuple):
    """One thing that an event says.

    "thinking-part" starts thinking, or a new paragraph of it. After "text-end", text is a new
    message. "api", "model" and "level" carry a name.
    """

    kind: Literal[
        "text",
        "text-end",
        "thinking",
        "thinking-part",
        "thinking-end",
        "tool",
        "error",
        "api",
        "model",
        "level",
    ]
    text: str = ""


def read_event(event: object) -> Iterator[Signal]:
    """What `event` says, in order. An unknown or malformed event says nothing."""
    kind = _text(event, "type")
    if kind == "error" or (not kind and _get(event, "error")):
        yield _error(event)
    elif kind.startswith("response."):
        yield from _openai_responses(kind.removeprefix("response."), event)
    elif kind.startswith(("message_", "content_block_")):
        yield from _anthropic_messages(kind, event)
    elif kind == "chunk":  # How OpenAI's `stream()` helper wraps a chunk.
        yield from _openai_chat(_get(event, "chunk"))
    elif _items(event, "choices"):
        yield from _openai_chat(event)
    elif _items(event, "candidates"):
        yield from _google(event)


def _openai_chat(chunk: object) -> Iterator[Signal]:
    yield Signal("api", OPENAI_CHAT)
    yield Signal("model", _text(chunk, "model"))
    delta = _get(_first_alternative(chunk, "choices"), "delta")
    # Some servers send the same reasoning under two of these names.
    if thought := _text(delta, "reasoning_content", "reasoning", "reasoning_text"):
        yield Signal("thinking", thought)
    if text := _text(delta, "content", "refusal"):
        yield Signal("text", text)
    for part in _items(delta, "content"):
        yield Signal("text", _text(part, "text"))
    if _get(delta, "tool_calls") or _get(delta, "function_call"):
        yield Signal("tool")


def _openai_responses(kind: str, event: object) -> Iterator[Signal]:
    yield Signal("api", OPENAI_RESPONSES)
    response = _get(event, "response")
    item = _text(_get(event, "item"), "type")
    if kind in ("output_text.delta", "refusal.delta"):
        yield Signal("text", _text(event, "delta"))
    elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
        yield Signal("thinking", _text(event, "delta"))
    elif kind == "reasoning_summary_part.added" or (kind, item) == (
        "output_item.added",
        "reasoning",
    ):
        yield Signal("thinking-part")
    elif (kind, item) == ("output_item.done", "reasoning"):
        yield Signal("thinking-end")
    elif (kind, item) == ("output_item.done", "message"):
        yield Signal("text-end")
    elif kind == "output_item.added" and item.endswith("_call"):
        yield Signal("tool")
    elif kind == "failed":
        yield _error(response)
    elif kind == "created":
        yield Signal("model", _text(response, "model"))
        yield Signal("level", _text(_get(response, "reasoning"), "effort"))


def _anthropic_messages(kind: str, event: object) -> Iterator[Signal]:
    yield Signal("api", ANTHROPIC_MESSAGES)
    if kind == "message_start":
        yield Signal("model", _text(_get(event, "message"), "model"))
    elif kind == "content_block_stop":
        yield Signal("thinking-end")
    elif kind in ("content_block_start", "content_block_delta"):
        content = _get(event, "content_block") or _get(event, "delta")
        content_kind = _text(content, "type")
        if content_kind in ("thinking", "redacted_thinking"):
            yield Signal("thinking-part")
        if content_kind in ("thinking", "thinking_delta"):
            yield Signal("thinking", _text(content, "thinking"))
        elif content_kind in ("text", "text_delta"):
            yield Signal("text", _text(content, "text"))
        elif content_kind.endswith("tool_use"):
            yield Signal("tool")


def _google(response: object) -> Iterator[Signal]:
    yield Signal("api", GOOGLE_GENAI)
    yield Signal("model", _text(response, "model_version", "modelVersion"))
    for part in _items(_get(_first_alternative(response, "candidates"), "content"), "parts"):
        if text := _text(part, "text"):
            yield Signal("thinking" if _get(part, "thought") else "text", text)
        elif _get(part, "function_call") or _get(part, "functionCall"):
            yield Signal("tool")


def _error(holder: object) -> Signal:
    message = _text(_get(holder, "error"), "message") or _text(holder, "message", "error")
    return Signal("error", message or "the provider reported a failure")


def _first_alternative(event: object, name: str) -> object:
    """A request for several answers streams them interleaved; only number 0 is shown."""
    return next((item for item in _items(event, name) if not _get(item, "index")), None)


def _get(holder: object, name: str) -> object:
    return holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)


def _text(holder: object, *names: str) -> str:
    """The first of the named fields that is a string with something in it."""
    for name in names:
        if isinstance(value := _get(holder, name), str) and value:
            return value
    return ""


def _items(holder: object, name: str) -> Sequence[object]:
    value = _get(holder, name)
    return value if isinstance(value, list | tuple) else ()
