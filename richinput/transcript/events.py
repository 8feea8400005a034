"""Reads model providers' events and whole responses, as SDK objects or dicts, changing neither."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Literal, NamedTuple

OPENAI_CHAT = "openai-chat"
OPENAI_RESPONSES = "openai-responses"
ANTHROPIC_MESSAGES = "anthropic-messages"
GOOGLE_GENAI = "google-genai"
OLLAMA = "ollama"

# Servers that copy OpenAI's API invent reasons of their own for a normal end, so there only
# these count as a fault.
_CHAT_FAULTS = ("length", "model_length", "max_tokens", "content_filter", "refusal", "error")
_NORMAL_ENDS = (
    *("", "stop", "finish_reason_unspecified", "continuation", "load", "unload"),
    *("end_turn", "stop_sequence", "tool_use", "pause_turn", "compaction"),
)
_LABELS = {
    "Cut off: the length limit was reached": (
        *("length", "model_length", "max_tokens", "max_output_tokens"),
        "model_context_window_exceeded",
    ),
    "Stopped by the provider's content filter": (
        *("content_filter", "safety", "blocklist", "prohibited_content", "spii", "recitation"),
        *("image_safety", "image_prohibited_content", "image_recitation", "model_armor"),
    ),
    "Refused by the model": ("refusal",),
}


class Signal(NamedTuple):
    """One thing that an event says.

    "thinking-part" starts thinking, or a new paragraph of it. After "message-end", text is a new
    message. "unfinished" carries the label for a message that did not end normally. "api",
    "model" and "level" carry a name.
    """

    kind: Literal[
        "text", "message-end", "thinking", "thinking-part", "thinking-end", "tool",
        "unfinished", "error", "api", "model", "level",
    ]  # fmt: skip
    text: str = ""


def read_event(event: object) -> Iterator[Signal]:
    """Gives what `event` says, in order. An event of no known shape gives nothing."""
    kind = _text(event, "type")
    if kind == "error" or (not kind and _get(event, "error")):
        yield _error(event)
    elif kind.startswith("response."):
        yield from _openai_response_event(kind.removeprefix("response."), event)
    elif kind.startswith(("message_", "content_block_")):
        yield from _anthropic_event(kind, event)
    elif _items(event, "choices"):
        yield from _openai_chat(event)
    # OpenAI's `stream()` helper and Mistral's SDK each wrap a chunk.
    elif _items(chunk := _get(event, "chunk", "data"), "choices"):
        yield from _openai_chat(chunk)
    elif _items(event, "candidates") or _get(event, "prompt_feedback", "promptFeedback"):
        yield from _google(event)
    elif kind == "message" and _text(event, "model"):
        yield from _anthropic_message(event)
    elif _text(event, "object") == "response":
        yield from _openai_response(event)
    elif _text(_get(event, "message"), "role") or isinstance(_get(event, "response"), str):
        yield from _ollama(event)


def _openai_chat(chunk: object) -> Iterator[Signal]:
    yield Signal("api", OPENAI_CHAT)
    yield Signal("model", _text(chunk, "model"))
    choice = _first_alternative(chunk, "choices")
    message = _get(choice, "delta", "message")
    # Some servers send the same reasoning under two of these names.
    thought = _text(message, "reasoning_content", "reasoning", "reasoning_text")
    if thought := thought or _joined(_items(message, "reasoning_details"), "text", "summary"):
        yield Signal("thinking", thought)
    if text := _text(message, "content", "refusal"):
        yield Signal("text", text)
    for part in _items(message, "content"):
        if _text(part, "type") == "thinking":
            yield Signal("thinking", _text(part, "thinking") or _joined(_items(part, "thinking")))
        else:
            yield Signal("text", _text(part, "text"))
    if _get(message, "tool_calls", "function_call"):
        yield Signal("tool")
    if _text(message, "refusal"):
        yield _unfinished("refusal")
    if reason := _text(choice, "finish_reason"):
        yield from _message_end(reason if reason in _CHAT_FAULTS else "")


def _openai_response_event(kind: str, event: object) -> Iterator[Signal]:
    yield Signal("api", OPENAI_RESPONSES)
    item = _text(_get(event, "item"), "type")
    if kind == "output_text.delta":
        yield Signal("text", _text(event, "delta"))
    elif kind == "refusal.delta":
        yield Signal("text", _text(event, "delta"))
        yield _unfinished("refusal")
    elif kind in ("reasoning_summary_text.delta", "reasoning_text.delta"):
        yield Signal("thinking", _text(event, "delta"))
    elif kind == "reasoning_summary_part.added":
        yield Signal("thinking-part")
    elif item == "reasoning":
        yield Signal("thinking-part" if kind == "output_item.added" else "thinking-end")
    elif (kind, item) == ("output_item.done", "message"):
        yield Signal("message-end")
    elif kind == "output_item.added" and item.endswith("_call"):
        yield Signal("tool")
    elif kind == "created":
        yield from _openai_response_names(_get(event, "response"))
    elif kind in ("completed", "incomplete", "failed"):
        yield from _openai_response_end(kind, _get(event, "response"))


def _openai_response(response: object) -> Iterator[Signal]:
    yield Signal("api", OPENAI_RESPONSES)
    yield from _openai_response_names(response)
    for item in _items(response, "output"):
        kind = _text(item, "type")
        if kind == "reasoning":
            for part in (*_items(item, "summary"), *_items(item, "content")):
                yield Signal("thinking-part")
                yield Signal("thinking", _text(part, "text"))
        elif kind == "message":
            yield Signal("text", _joined(_items(item, "content"), "text", "refusal"))
            yield from _message_end(
                "refusal" if _joined(_items(item, "content"), "refusal") else ""
            )
        elif kind.endswith("_call"):
            yield Signal("tool")
    yield from _openai_response_end(_text(response, "status"), response)


def _openai_response_names(response: object) -> Iterator[Signal]:
    yield Signal("model", _text(response, "model"))
    yield Signal("level", _text(_get(response, "reasoning"), "effort"))


def _openai_response_end(status: str, response: object) -> Iterator[Signal]:
    if status == "failed":
        yield _error(response)
    elif status in ("incomplete", "cancelled"):
        yield from _message_end(_text(_get(response, "incomplete_details"), "reason") or status)
    else:
        yield Signal("message-end")


def _anthropic_event(kind: str, event: object) -> Iterator[Signal]:
    yield Signal("api", ANTHROPIC_MESSAGES)
    if kind == "message_start":
        yield Signal("model", _text(_get(event, "message"), "model"))
    elif kind == "message_delta" and (reason := _text(_get(event, "delta"), "stop_reason")):
        yield from _message_end(reason)
    elif kind == "message_stop":
        yield Signal("message-end")
    elif kind == "content_block_stop":
        yield Signal("thinking-end")
    elif kind in ("content_block_start", "content_block_delta"):
        yield from _anthropic_content(_get(event, "content_block", "delta"))


def _anthropic_message(message: object) -> Iterator[Signal]:
    yield Signal("api", ANTHROPIC_MESSAGES)
    yield Signal("model", _text(message, "model"))
    for block in _items(message, "content"):
        yield from _anthropic_content(block)
    yield from _message_end(_text(message, "stop_reason"))


def _anthropic_content(content: object) -> Iterator[Signal]:
    kind = _text(content, "type")
    if kind in ("thinking", "redacted_thinking"):
        yield Signal("thinking-part")
    if kind in ("thinking", "thinking_delta"):
        yield Signal("thinking", _text(content, "thinking"))
    elif kind in ("text", "text_delta"):
        yield Signal("text", _text(content, "text"))
    elif kind.endswith("tool_use"):
        yield Signal("tool")


def _google(response: object) -> Iterator[Signal]:
    yield Signal("api", GOOGLE_GENAI)
    yield Signal("model", _text(response, "model_version", "modelVersion"))
    candidate = _first_alternative(response, "candidates")
    for part in _items(_get(candidate, "content"), "parts"):
        if text := _text(part, "text"):
            yield Signal("thinking" if _get(part, "thought") else "text", text)
        elif _get(part, "function_call", "functionCall"):
            yield Signal("tool")
    feedback = _get(response, "prompt_feedback", "promptFeedback")
    if reason := _text(feedback, "block_reason", "blockReason"):
        yield Signal("unfinished", f"The provider blocked the request: {_in_words(reason)}")
        yield Signal("message-end")
    elif reason := _text(candidate, "finish_reason", "finishReason"):
        yield from _message_end(reason)


def _ollama(chunk: object) -> Iterator[Signal]:
    yield Signal("api", OLLAMA)
    yield Signal("model", _text(chunk, "model"))
    message = _get(chunk, "message") or chunk  # `generate` has no message, as `chat` has.
    if thought := _text(message, "thinking"):
        yield Signal("thinking", thought)
    yield Signal("text", _text(message, "content", "response"))
    if _get(message, "tool_calls"):
        yield Signal("tool")
    if _get(chunk, "done"):
        yield from _message_end(_text(chunk, "done_reason"))


def _message_end(reason: str) -> Iterator[Signal]:
    if reason.lower() not in _NORMAL_ENDS:
        yield _unfinished(reason.lower())
    yield Signal("message-end")


def _unfinished(reason: str) -> Signal:
    known = (label for label, reasons in _LABELS.items() if reason in reasons)
    return Signal("unfinished", next(known, f"Stopped early: {_in_words(reason)}"))


def _in_words(reason: str) -> str:
    return reason.lower().replace("_", " ")


def _error(holder: object) -> Signal:
    message = _text(_get(holder, "error"), "message") or _text(holder, "message", "error")
    return Signal("error", message or "the provider reported a failure")


def _first_alternative(event: object, name: str) -> object:
    """A request for several answers streams them interleaved; only number 0 is shown."""
    return next((item for item in _items(event, name) if not _get(item, "index")), None)


def _get(holder: object, *names: str) -> object:
    """Gives the first of the named fields that has something in it, or else the last."""
    value = None
    for name in names:
        value = holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
        if value:
            break
    return value


def _text(holder: object, *names: str) -> str:
    """Gives the first of the named fields that is a string with something in it."""
    for name in names:
        if isinstance(value := _get(holder, name), str) and value:
            return str(value.value) if isinstance(value, Enum) else value
    return ""


def _joined(parts: Iterable[object], *names: str) -> str:
    return "".join(_text(part, *names or ["text"]) for part in parts)


def _items(holder: object, name: str) -> Sequence[object]:
    value = _get(holder, name)
    return value if isinstance(value, list | tuple) else ()
